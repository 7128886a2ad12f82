package scheme;

import java.math.BigInteger;

/** Numbers as text. */
public final class NumberText {
    private NumberText() {}

    public static Object numberToString(Object a) { return Text.of(format(Numbers.number(a))); }
    public static Object stringToNumber(Object text) { return parse(Check.text(text).toString(), 10); }
    public static Object stringToNumber(Object text, Object radix) { return parse(Check.text(text).toString(), radixOf(radix)); }

    public static Object numberToString(Object a, Object radix) {
        return radixOf(radix) == 10 ? numberToString(a) : Text.of(Arithmetic.big(a).toString(radixOf(radix)));
    }

    static String format(Object a) {
        if (a instanceof Fixnum) return String.valueOf(((Fixnum) a).value);
        return a instanceof Flonum ? format(((Flonum) a).value) : a.toString();
    }

    /** False if it is no number. */
    static Object parse(String text, int radix) {
        if (text.equals("+inf.0") || text.equals("-inf.0")) return new Flonum((text.startsWith("+") ? 1 : -1) / 0.0);
        if (text.equals("+nan.0") || text.equals("-nan.0")) return new Flonum(Double.NaN);
        boolean isReal = false;
        for (char letter : text.toCharArray()) {
            if (radix == 10 && "0123456789+-.eE".indexOf(letter) < 0) return Constant.FALSE;
            isReal |= radix == 10 && ".eE".indexOf(letter) >= 0;
        }
        try {
            return isReal ? new Flonum(Double.parseDouble(text)) : Arithmetic.exact(new BigInteger(text, radix));
        } catch (NumberFormatException e) {
            return Constant.FALSE;
        }
    }

    /** Java's digits, with the point moved so that only a very large or small number has an exponent. */
    private static String format(double value) {
        if (value - value != 0) return value != value ? "+nan.0" : value > 0 ? "+inf.0" : "-inf.0";
        String text = String.valueOf(Math.abs(value));
        int mark = text.indexOf('E');
        if (mark < 0) return String.valueOf(value);
        int exponent = Integer.parseInt(text.substring(mark + 1));
        String mantissa = text.substring(0, text.substring(0, mark).endsWith(".0") ? 1 : mark);
        String sign = value < 0 ? "-" : "";
        if (exponent < 0 || exponent >= 21) return sign + mantissa + "e" + exponent;
        String digits = mantissa.length() == 1 ? mantissa : mantissa.charAt(0) + mantissa.substring(2);
        while (digits.length() < exponent + 2) digits += "0";
        return sign + digits.substring(0, exponent + 1) + "." + digits.substring(exponent + 1);
    }

    private static int radixOf(Object radix) {
        if (Check.index(radix, 37) < 2) throw Failure.expected("a radix from 2 to 36", radix);
        return Check.index(radix, 37);
    }
}
