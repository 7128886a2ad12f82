// The bare platform's big integers, against the JDK's.
// PLATFORM: bare
// EXPECT: BareNumbers::fibonacci inlines java.math.BigInteger::addInto
import java.math.BigInteger;

public class BareNumbers {
    static long hash;

    static void note(BigInteger number) {
        hash = 31 * hash + number.hashCode() + number.bitLength() + number.signum() + number.longValue()
            + Double.doubleToLongBits(number.doubleValue());
    }

    static void combine(BigInteger a, BigInteger b) {
        note(a.add(b));
        note(a.subtract(b));
        note(a.multiply(b));
        note(a.gcd(b));
        note(a.and(b));
        note(a.or(b));
        note(a.xor(b).not());
        hash += a.compareTo(b) + (a.equals(b) ? 7 : 0);
        if (b.signum() == 0) return;
        note(a.divide(b));
        note(a.remainder(b));
        note(a.divideAndRemainder(b)[1]);
        note(a.mod(b.abs()));
        note(a.modPow(BigInteger.TEN, b.abs()));
    }

    static BigInteger fibonacci(int count) {
        BigInteger before = BigInteger.ZERO;
        BigInteger last = BigInteger.ONE;
        for (int i = 1; i < count; i++) {
            BigInteger next = before.add(last);
            before = last;
            last = next;
        }
        return last;
    }

    static void attempt(int which) {
        BigInteger six = BigInteger.valueOf(6);
        try {
            if (which == 0) six.divide(BigInteger.ZERO);
            if (which == 1) six.mod(six.negate());
            if (which == 2) six.pow(-1);
            if (which == 3) six.negate().sqrt();
            if (which == 4) six.modPow(BigInteger.ONE.negate(), BigInteger.TEN);
            if (which == 5) six.pow(Integer.MAX_VALUE);
            if (which >= 6) new BigInteger(new String[] {"", "-", "1 2", "+-1", "12a", "--1"}[which - 6]);
            System.out.println("no error");
        } catch (ArithmeticException e) {
            System.out.println(e.getMessage());
        } catch (NumberFormatException e) {
            System.out.println("not a number");
        }
    }

    public static void main(String[] args) {
        // Around each edge of a limb, and of a double's precision and range.
        int[] powers = {0, 1, 53, 63, 64, 128, 1024};
        BigInteger[] numbers = new BigInteger[powers.length * 6];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = BigInteger.ONE.shiftLeft(powers[i / 6]).add(BigInteger.valueOf(i % 3 - 1));
            if (i % 6 >= 3) numbers[i] = numbers[i].negate();
        }
        for (BigInteger a : numbers) {
            for (BigInteger b : numbers) combine(a, b);
            for (int bits : new int[] {-200, -64, -1, 0, 11, 64}) {
                note(a.shiftLeft(bits));
                note(a.shiftRight(bits).add(BigInteger.ONE));
            }
            note(a.pow(3));
            note(a.abs().sqrt());
            note(new BigInteger(a.toString(36), 36));
            System.out.println(hash + " " + a.intValue() + " " + (a.bitLength() < 200 ? a.toString() : ""));
        }
        System.out.println(BigInteger.valueOf(Long.MIN_VALUE) + " " + new BigInteger("+FF", 16) + " " + fibonacci(6000).bitLength());
        System.out.println(BigInteger.valueOf(3).modPow(BigInteger.TWO.negate(), BigInteger.TEN));
        for (int which = 0; which < 12; which++) attempt(which);
    }
}
