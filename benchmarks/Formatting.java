import java.time.LocalDate;
import java.util.Locale;

/** Text in and out: writes rows of numbers and dates, and splits, searches and parses them again. */
public class Formatting extends Benchmark {
    private final String[] towns = {"Harbour", "Old Mill", "North Gate", "Riverside", "Upper Field"};

    Formatting() {
        super(10, 10481686491L);
    }

    @Override
    long round() {
        Rng rng = new Rng(2);
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < 1500; row++) {
            text.append(row).append(',').append(towns[rng.nextInt(5)]).append(',').append(rng.nextInt(100_000) / 100.0);
            text.append(',').append(LocalDate.ofEpochDay(18_000 + row)).append('\n');
            if (row % 10 == 0) {
                text.append(String.format(Locale.ROOT, "# %5d %-12s %x\n", row, towns[row % 5], row * 7919L));
            }
        }
        long summary = 0;
        for (String line : text.toString().split("\n")) {
            if (line.startsWith("#")) {
                summary += line.replace(' ', '_').strip().hashCode();
                continue;
            }
            String[] cells = line.split(",");
            summary += Integer.parseInt(cells[0]) + (long) Double.parseDouble(cells[2]) + cells[3].indexOf("-1");
            summary += cells[1].toUpperCase(Locale.ROOT).compareTo("OLD") + (line.contains("Gate") ? 1 : 0);
        }
        return summary;
    }

    public static void main(String[] args) {
        new Formatting().measure(args);
    }
}
