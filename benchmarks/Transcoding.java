import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Lines in Latin and Cyrillic letters, which are encoded, decoded, searched and sorted. */
public class Transcoding extends Benchmark {
    private final char[][] lines = new char[600][];

    {
        Rng rng = new Rng(13);
        for (int i = 0; i < lines.length; i++) {
            char[] line = lines[i] = new char[40 + rng.nextInt(400)];
            char first = i % 2 == 0 ? 'a' : '\u0430';
            for (int j = 0; j < line.length; j++) {
                line[j] = j % 7 == 6 ? ' ' : (char) (first + (j < 30 ? j % 5 : rng.nextInt(26)));
            }
        }
    }

    Transcoding() {
        super(40, -2259663342002382976L);
    }

    @Override
    long round() {
        String[] texts = new String[lines.length];
        long summary = 0;
        for (int i = 0; i < lines.length; i++) {
            summary += StandardCharsets.UTF_8.encode(CharBuffer.wrap(lines[i])).limit();
            String text = new String(lines[i]);
            texts[i] = new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
            summary = summary * 31 + texts[i].indexOf(text.substring(text.length() - 5)) + texts[i].indexOf('!');
        }
        Arrays.sort(texts);
        return summary + texts[texts.length / 3].hashCode();
    }

    public static void main(String[] args) {
        new Transcoding().measure(args);
    }
}
