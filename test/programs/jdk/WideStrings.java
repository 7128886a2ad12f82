// Strings of two bytes for each character, and the equality of short ones of every length.
// OWN: WideStrings::* java.lang.StringUTF16::* java.lang.String::equals
public class WideStrings {
    public static void main(String[] args) {
        int hash = 0;
        for (int i = 0; i < 500; i++) {
            StringBuilder builder = new StringBuilder("\u0416\uFFFE");
            for (int j = 0; j < i % 19; j++) builder.append((char) (j * 3571 + i));
            builder.setCharAt(1, (char) -i);
            String text = builder.reverse().toString();
            hash = hash * 31 + text.hashCode() + text.indexOf('\u0416') + text.compareTo("\u0416") + text.charAt(1);
            String plain = "a".repeat(i % 41);
            hash = hash * 31 + (plain.concat("b").equals(plain.concat(i % 3 == 0 ? "b" : "c")) ? 1 : 0);
            hash = hash * 31 + (plain.equals(plain.concat("\0")) ? 1 : 0);
        }
        System.out.println(hash);
    }
}
