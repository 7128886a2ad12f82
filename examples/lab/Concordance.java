import com.google.common.base.Splitter;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Counts the words of a text with Guava, and is slower than it need be. docs/lab.md finds out why. */
public class Concordance {
    static int lines = 2000;
    static final List<String> text = new ArrayList<>();

    static void write() {
        Random random = new Random(1);
        for (int i = 0; i < lines; i++) {
            StringBuilder line = new StringBuilder("line");
            for (int words = 0; words < 8; words++) line.append(" w").append(random.nextInt(300));
            text.add(line.toString());
        }
    }

    static int count() {
        Multiset<String> counts = HashMultiset.create();
        for (String line : text) {
            List<String> words = Splitter.onPattern(" ").splitToList(line);
            for (String word : words) counts.add(word);
        }
        return counts.count("w7");
    }

    public static void main(String[] args) {
        write();
        long total = 0;
        for (int round = 0; round < 3000; round++) total += count();
        System.out.println(total);
    }
}
