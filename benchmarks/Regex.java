import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Regular expressions and string searches over the lines of a log. */
public class Regex extends Benchmark {
    private static final Pattern REQUEST = Pattern.compile("(GET|POST) (/[a-z0-9/]+)(?:\\?id=(\\d+))? -> (\\d{3})");
    private static final Pattern ADDRESS = Pattern.compile("\\b[a-z]+\\d*@[a-z]+\\.(?:org|net)\\b");
    private static final Pattern SPACES = Pattern.compile("\\s{2,}");

    private final String[] lines = new String[500];

    Regex() {
        super(30, 201_902L);
        Rng rng = new Rng(24);
        String[] paths = {"/index", "/shop/cart", "/shop/item/42", "/login", "/static/logo"};
        for (int i = 0; i < lines.length; i++) {
            lines[i] = "12:" + rng.nextInt(60) + "  " + (rng.nextInt(4) == 0 ? "POST " : "GET ") + paths[rng.nextInt(5)]
                    + (rng.nextInt(2) == 0 ? "?id=" + rng.nextInt(9999) : "") + " -> " + (200 + 100 * rng.nextInt(4))
                    + "   user" + rng.nextInt(99) + "@example." + (rng.nextInt(3) == 0 ? "net" : "com");
        }
    }

    @Override
    long round() {
        long total = 0;
        for (String line : lines) {
            Matcher request = REQUEST.matcher(line);
            if (request.find()) {
                total += request.group(2).length() + Integer.parseInt(request.group(4));
                total += request.group(1).equals("POST") ? 1 : 0;
            }
            total += ADDRESS.matcher(line).find() ? 7 : 0;
            total += SPACES.matcher(line).replaceAll(" ").indexOf("example") + Integer.signum(line.compareTo(lines[0]));
        }
        return total;
    }

    public static void main(String[] args) {
        new Regex().measure(args);
    }
}
