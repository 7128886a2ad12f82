import java.util.HashMap;
import java.util.Map;

/** Strings and hash maps: splits a text into words and counts them. */
public class WordFrequency extends Benchmark {
    private static final String[] SYLLABLES = {"ka", "lo", "mi", "ten", "ur", "sha", "ve", "on", "dri", "pa", "el"};
    private final String text;

    WordFrequency() {
        super(7, -4_248_162_988_109L);
        Rng rng = new Rng(10);
        StringBuilder builder = new StringBuilder();
        for (int i = 0; i < 20_000; i++) {
            for (int length = 1 + rng.nextInt(4); length > 0; length--) {
                builder.append(SYLLABLES[rng.nextInt(SYLLABLES.length)]);
            }
            builder.append(rng.nextInt(9) == 0 ? ". " : " ");
        }
        text = builder.toString();
    }

    private Map<String, Integer> countWords() {
        Map<String, Integer> counts = new HashMap<>();
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            if (!Character.isLetter(text.charAt(i))) {
                if (i > start) {
                    String word = text.substring(start, i);
                    counts.put(word, counts.getOrDefault(word, 0) + 1);
                }
                start = i + 1;
            }
        }
        return counts;
    }

    @Override
    long round() {
        long hash = 0;
        int words = 0;
        for (Map.Entry<String, Integer> entry : countWords().entrySet()) {
            words += entry.getValue();
            hash += (long) entry.getKey().hashCode() * entry.getValue();
        }
        check(words == 20_000, "words were lost");
        return hash;
    }

    public static void main(String[] args) {
        new WordFrequency().measure(args);
    }
}
