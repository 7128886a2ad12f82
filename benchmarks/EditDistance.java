/** Dynamic programming over a table of rows, with characters read from strings. */
public class EditDistance extends Benchmark {
    private final String[] words = new String[12];

    {
        Rng rng = new Rng(8);
        for (int i = 0; i < words.length; i++) {
            StringBuilder word = new StringBuilder();
            for (int length = 80 + rng.nextInt(60); length > 0; length--) {
                word.append("acgt".charAt(rng.nextInt(4)));
            }
            words[i] = word.toString();
        }
    }

    EditDistance() {
        super(10, 4393L);
    }

    private static int distance(String a, String b) {
        int[][] table = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    table[i][j] = i + j;
                } else {
                    int replace = table[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                    table[i][j] = Math.min(replace, Math.min(table[i - 1][j], table[i][j - 1]) + 1);
                }
            }
        }
        return table[a.length()][b.length()];
    }

    @Override
    long round() {
        long total = 0;
        for (int i = 0; i < words.length; i++) {
            for (int j = 0; j < i; j++) {
                total += distance(words[i], words[j]);
            }
        }
        return total;
    }

    public static void main(String[] args) {
        new EditDistance().measure(args);
    }
}
