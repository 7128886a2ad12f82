// Latin-1 text is compared and searched a word at a time. These are all the ways in which two texts can end or differ
// around the edges of those words, with zeros that look like an array's padding.
//
// OWN: ShortStrings::* java.lang.StringLatin1::compareTo*
public class ShortStrings {
    static final String LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNO";

    static int describe(String left, String right) {
        return left.compareTo(right) * 31 + new StringBuilder(right).compareTo(new StringBuilder(left)) * 7
                + left.indexOf(right.substring(right.length() / 2));
    }

    public static void main(String[] args) {
        for (int length : new int[] {0, 1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 41}) {
            String left = LETTERS.substring(0, length);
            int hash = 0;
            for (int other = 0; other <= LETTERS.length(); other++) {
                String start = LETTERS.substring(0, other);
                for (String end : new String[] {"", "\0", "\0\0\0\0\0\0\0\0", "!", "\u00ff", "zz"}) {
                    hash = hash * 131 + describe(left, start + end);
                    hash = hash * 131 + describe(start + end, left);
                }
            }
            System.out.println(length + " " + hash);
        }
    }
}
