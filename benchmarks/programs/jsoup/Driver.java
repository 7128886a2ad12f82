import java.util.Random;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.safety.Safelist;

/** Parses untidy HTML, queries it with selectors, and cleans it. */
public class Driver {
    static final String[] TAGS = {"div", "p", "span", "ul", "li", "b", "table", "tr", "td", "a", "section", "em"};
    static final String[] WORDS = {"river ", "stone &amp; ", "lantern ", "caf&eacute; ", "north, ", "<br>", "<!-- aside -->", "harbour. "};

    static void grow(StringBuilder page, Random random, int depth) {
        String tag = TAGS[random.nextInt(TAGS.length)];
        page.append('<').append(tag).append(" class=\"c").append(random.nextInt(8)).append("\" href=/page/").append(random.nextInt(99)).append('>');
        for (int i = random.nextInt(6); i >= 0; i--)
            if (depth > 0 && random.nextBoolean()) grow(page, random, depth - 1);
            else page.append(WORDS[random.nextInt(WORDS.length)]).append(WORDS[random.nextInt(WORDS.length)]);
        if (random.nextInt(10) != 0) page.append("</").append(tag).append('>');
    }

    public static void main(String[] args) {
        Random random = new Random(Long.getLong("seed", 1));
        long hash = 0;
        for (int i = 0; i < 600; i++) {
            StringBuilder page = new StringBuilder("<!doctype html><title>Page</title>");
            while (page.length() < 20_000) grow(page, random, 5);
            Document document = Jsoup.parse(page.toString());
            for (String query : new String[] {"div.c1 > p", "a[href$=7]", "li:contains(lantern)", "section em, td b"})
                hash = hash * 31 + document.select(query).text().hashCode();
            hash = hash * 31 + Jsoup.clean(document.body().html(), Safelist.basic()).hashCode();
        }
        System.out.println(hash);
    }
}
