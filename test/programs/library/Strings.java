// Strings in both of the library's encodings, interning, builders and conversions.
// STATS(tier4): compilations.total >= 2
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;

public class Strings {
    static int scan(String text) {
        int hash = text.hashCode();
        for (int i = 0; i < text.length(); i++) {
            hash = hash * 7 + text.charAt(i);
        }
        return hash + text.indexOf('l') + text.compareTo("hello") + (text.equals("help") ? 1 : 0);
    }

    static String label(String text, int number) {
        return text + ':' + number;
    }

    static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        for (char c : text.toCharArray()) {
            escaped.append(c >= ' ' && c < 127 ? String.valueOf(c) : "<" + Integer.toHexString(c) + ">");
        }
        return escaped.toString();
    }

    public static void main(String[] args) {
        long hash = 0;
        for (int i = 0; i < 12_000; i++) {
            hash = hash * 31 + scan((i & 7) == 0 ? label("help", i) : "hello");
        }
        System.out.println(hash);

        for (String text : new String[] {"", " Hello, World ", "stra\u00dfe", "\u03b1\u03b2l", "a\0b\ud83d\ude00"}) {
            byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
            System.out.println(scan(text) + " " + escape(label(text, -1)) + " " + Arrays.toString(utf8));
            System.out.println(escape(text.toUpperCase(Locale.ROOT) + text.strip() + text.replace("l", "\u20ac")
                    + new StringBuilder(text).reverse().insert(0, 1.5f) + text.repeat(2)));
            System.out.println(text.codePointCount(0, text.length()) + " " + text.lastIndexOf("l") + " "
                    + text.equals(new String(utf8, StandardCharsets.UTF_8)) + " "
                    + (new String(text).intern() == text));
        }

        String built = label("fresh", 1);
        String interned = built.intern();
        System.gc();
        System.out.println((interned == built) + " " + (label("fresh", 1).intern() == built) + " "
                + (label("fresh", 1) == built));
        System.out.println(String.join("|", "a,b,,c".split(",")) + " " + new StringBuffer("sync").append(7L) + null);
        System.out.println(Long.MIN_VALUE + " " + Long.toString(-255, 16) + " " + Integer.parseInt("-2147483648") + " "
                + Double.parseDouble("1.25e-7") + " " + 1e21 + " " + 0.1f + " " + Character.isLetter('\u03b1'));
        for (String bad : new String[] {"12x", "2147483648"}) {
            try {
                Integer.parseInt(bad);
            } catch (NumberFormatException e) {
                System.out.println(e.getMessage());
            }
        }
        try {
            "short".substring(3, 9);
        } catch (StringIndexOutOfBoundsException e) {
            System.out.println(e.getMessage());
        }
    }
}
