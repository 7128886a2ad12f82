// The bare platform's strings and numbers behave as the JDK's.
// PLATFORM: bare
public class BareText {
    static void parse(String text) {
        try {
            System.out.println(Double.parseDouble(text) + " " + Long.parseLong(text) + " " + Integer.parseInt(text));
        } catch (NumberFormatException refused) {
            System.out.println(refused.getMessage());
        }
    }

    public static void main(String[] args) {
        String[] words = {"", "a", "ab", "abab", "b\uD83D\uDE00"};
        for (String first : words) {
            System.out.println(first.isEmpty() + " " + first.toCharArray().length + " " + first.indexOf('b') + " " + first.indexOf(0x1F600));
            for (String second : words)
                System.out.println(first.concat(second).hashCode() + " " + first.equals(second.substring(0)) + " " + first.compareTo(second) + " "
                        + first.indexOf(second) + " " + first.indexOf(second, 1) + " " + first.indexOf(second, 9) + " "
                        + first.startsWith(second) + " " + first.endsWith(second));
        }
        try {
            System.out.println("abcd".substring(1, 3));
            "abcd".substring(3, 2);
        } catch (StringIndexOutOfBoundsException outside) {
            // The bare platform has the words of JDK 17, and later ones have their own.
            String message = outside.getMessage();
            System.out.println(message.equals("begin 3, end 2, length 4") || message.startsWith("Range [3, 2)"));
        }
        for (String text : new String[] {"12", "+7", "-3", "3000000000", "1.5", "x", "+-1"}) parse(text);
        double[] numbers = {0.0, -0.0, 1, -1, 2, Double.NaN, Double.POSITIVE_INFINITY};
        for (double a : numbers)
            for (double b : numbers) System.out.println(Math.min(a, b) + " " + Math.max(a, b) + " " + Math.pow(a, b));
        System.out.println(Math.rint(2.5) + " " + Math.log10(1000) + " " + Math.tan(0) + " " + Math.acos(1) + " " + Math.asin(0)
                + " " + Math.atan(0) + " " + Math.atan2(0, 1) + " " + Double.valueOf(0.5).doubleValue());
        System.out.println(new StringBuilder().append(123).length() + " " + (System.currentTimeMillis() > 1L << 40));
    }
}
