import java.util.ArrayList;
import java.util.List;

/** An editor's lines: insertions and removals in the middle of a list, with a snapshot now and then. */
public class ListEdits extends Benchmark {
    private final String[] words = new String[64];

    {
        for (int i = 0; i < words.length; i++) {
            words[i] = "line".repeat(i % 7) + i;
        }
    }

    ListEdits() {
        super(40, -8201622129227423290L);
    }

    @Override
    long round() {
        Rng rng = new Rng(17);
        List<String> lines = new ArrayList<>(List.of(words));
        long summary = 0;
        for (int edit = 0; edit < 6000; edit++) {
            if (rng.nextInt(100) < 56) {
                lines.add(rng.nextInt(lines.size() + 1), words[edit % words.length]);
            } else {
                summary += lines.remove(rng.nextInt(lines.size())).length();
            }
            if (edit % 50 == 0) {
                String[] snapshot = lines.toArray(new String[0]);
                summary = summary * 31 + snapshot[snapshot.length / 2].length();
            }
        }
        return summary;
    }

    public static void main(String[] args) {
        new ListEdits().measure(args);
    }
}
