import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;

// The library's own methods are compiled too, since they hold the calls that are replaced.
// OWN: java.lang.StringUTF16::index* java.lang.StringUTF16::comp* java.lang.StringLatin1::compareTo*
// OWN: java.lang.String::*ndexOf java.lang.String::encode8859_1 java.lang.String::getBytes sun.nio.cs.*::encode*
public class WideStrings {
    static final Random RANDOM = new Random(1);
    // On each side of each limit, and with equal low bytes.
    static final String RARE = "\u007f\u0080\u00ff\u0100\u0161\u6100\u8061\uffff";

    static String text(int length) {
        char[] chars = new char[length];
        for (int i = 0; i < length; i++) chars[i] = RANDOM.nextInt(9) == 0 ? 'b' : 'a';
        for (int i = RANDOM.nextInt(3); i > 0 && length > 0; i--) chars[RANDOM.nextInt(length)] = rare();
        return new String(chars);
    }

    static char rare() {
        return RARE.charAt(RANDOM.nextInt(RARE.length()));
    }

    static int search(String text) {
        int start = RANDOM.nextInt(text.length() + 1);
        String part = text.substring(start, start + RANDOM.nextInt(Math.min(text.length() - start, 40) + 1));
        int from = RANDOM.nextInt(text.length() + 4) - 2;
        return Arrays.hashCode(new int[] {
            text.indexOf(part), text.indexOf(part, from), text.indexOf(part + rare()), text.indexOf(text(3), from),
            text.indexOf(rare()), text.indexOf(rare(), from), text.indexOf(-1), text.indexOf(0x10061),
            text.lastIndexOf(part), text.lastIndexOf(part, from), text.lastIndexOf(text(5), from), text.lastIndexOf(rare(), from),
            new StringBuilder(text).append(rare()).deleteCharAt(text.length()).indexOf(part + '\0')});
    }

    static int compare(String text) {
        String prefix = text.substring(0, RANDOM.nextInt(text.length() + 1));
        String other = prefix + rare();
        return Arrays.hashCode(new int[] {
            text.compareTo(prefix), prefix.compareTo(text), text.compareTo(other), other.compareTo(text),
            other.compareTo(prefix + rare()), text.compareTo(text + rare())});
    }

    static int encode(String text, Charset charset) {
        CharBuffer chars = CharBuffer.wrap(text.toCharArray()).position(Math.min(text.length(), RANDOM.nextInt(3)));
        ByteBuffer bytes = ByteBuffer.allocate(3 + RANDOM.nextInt(200)).position(RANDOM.nextInt(3));
        String outcome = charset.newEncoder().encode(chars, bytes, true).toString();
        return Arrays.hashCode(new int[] {
            outcome.hashCode(), chars.position(), Arrays.hashCode(bytes.array()), Arrays.hashCode(text.getBytes(charset))});
    }

    public static void main(String[] args) {
        int searched = 0, compared = 0, encoded = 0;
        for (int i = 0; i < 900; i++) {
            String text = text(i % 150);
            searched = searched * 31 + search(text);
            compared = compared * 31 + compare(text);
            encoded = encoded * 31 + encode(text, StandardCharsets.UTF_8);
            encoded = encoded * 31 + encode(text, StandardCharsets.ISO_8859_1);
            encoded = encoded * 31 + encode(text, StandardCharsets.US_ASCII);
        }
        System.out.println(searched + " " + compared + " " + encoded);
    }
}
