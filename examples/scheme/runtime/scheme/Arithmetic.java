package scheme;

import hunch.Speculation;
import hunch.Speculation.ForceInline;
import hunch.Speculation.ProfileEachCall;
import java.math.BigInteger;

/**
 * The operations that loops spend their time in. Each call has its own profile of one, so its compiled code has only
 * the kinds of number that it has met.
 */
public final class Arithmetic {
    private Arithmetic() {}

    @ForceInline @ProfileEachCall public static Object add(Object a, Object b) {
        if (a instanceof Fixnum && b instanceof Fixnum) {
            long x = ((Fixnum) a).value, y = ((Fixnum) b).value;
            if (!Speculation.addOverflows(x, y)) return new Fixnum(x + y);
        } else if (a instanceof Flonum || b instanceof Flonum) {
            return new Flonum(real(a) + real(b));
        }
        return exact(big(a).add(big(b)));
    }

    @ForceInline @ProfileEachCall public static Object subtract(Object a, Object b) {
        if (a instanceof Fixnum && b instanceof Fixnum) {
            long x = ((Fixnum) a).value, y = ((Fixnum) b).value;
            if (!Speculation.subtractOverflows(x, y)) return new Fixnum(x - y);
        } else if (a instanceof Flonum || b instanceof Flonum) {
            return new Flonum(real(a) - real(b));
        }
        return exact(big(a).subtract(big(b)));
    }

    @ForceInline @ProfileEachCall public static Object multiply(Object a, Object b) {
        if (a instanceof Fixnum && b instanceof Fixnum) {
            long x = ((Fixnum) a).value, y = ((Fixnum) b).value;
            if (!Speculation.multiplyOverflows(x, y)) return new Fixnum(x * y);
        } else if (a instanceof Flonum || b instanceof Flonum) {
            return new Flonum(real(a) * real(b));
        }
        return exact(big(a).multiply(big(b)));
    }

    @ForceInline @ProfileEachCall public static Object divide(Object a, Object b) {
        if (a instanceof Flonum || b instanceof Flonum) return new Flonum(real(a) / real(b));
        BigInteger[] result = big(a).divideAndRemainder(divisor(b));
        if (result[1].signum() != 0) throw new Failure("exact fractions are not supported: use quotient or a float");
        return exact(result[0]);
    }

    @ForceInline @ProfileEachCall public static Object quotient(Object a, Object b) {
        if (a instanceof Fixnum && b instanceof Fixnum) {
            long x = ((Fixnum) a).value, y = ((Fixnum) b).value;
            if (y > 0) return new Fixnum(x / y);
        }
        return likeEither(a, b, whole(a).divide(divisor(b)));
    }

    @ForceInline @ProfileEachCall public static Object remainder(Object a, Object b) {
        if (a instanceof Fixnum && b instanceof Fixnum) {
            long x = ((Fixnum) a).value, y = ((Fixnum) b).value;
            if (y > 0) return new Fixnum(x % y);
        }
        return likeEither(a, b, whole(a).remainder(divisor(b)));
    }

    @ForceInline @ProfileEachCall public static Object modulo(Object a, Object b) {
        if (a instanceof Fixnum && b instanceof Fixnum) {
            long x = ((Fixnum) a).value, y = ((Fixnum) b).value;
            if (y > 0) return new Fixnum(x % y + (x % y >> 63 & y));
        }
        return likeEither(a, b, floorModulo(whole(a), divisor(b)));
    }

    @ForceInline @ProfileEachCall public static boolean same(Object a, Object b) {
        if (a instanceof Fixnum && b instanceof Fixnum) return ((Fixnum) a).value == ((Fixnum) b).value;
        if (a instanceof Flonum && b instanceof Flonum) return ((Flonum) a).value == ((Flonum) b).value;
        return order(a, b) == 0;
    }

    @ForceInline @ProfileEachCall public static boolean less(Object a, Object b) {
        if (a instanceof Fixnum && b instanceof Fixnum) return ((Fixnum) a).value < ((Fixnum) b).value;
        if (a instanceof Flonum && b instanceof Flonum) return ((Flonum) a).value < ((Flonum) b).value;
        return order(a, b) < 0;
    }

    @ForceInline @ProfileEachCall public static boolean lessOrSame(Object a, Object b) {
        if (a instanceof Fixnum && b instanceof Fixnum) return ((Fixnum) a).value <= ((Fixnum) b).value;
        if (a instanceof Flonum && b instanceof Flonum) return ((Flonum) a).value <= ((Flonum) b).value;
        return order(a, b) <= 0;
    }

    @ForceInline @ProfileEachCall public static boolean greater(Object a, Object b) { return less(b, a); }
    @ForceInline @ProfileEachCall public static boolean greaterOrSame(Object a, Object b) { return lessOrSame(b, a); }
    @ForceInline @ProfileEachCall public static boolean isZero(Object a) { return sign(a) == 0; }
    @ForceInline @ProfileEachCall public static boolean isPositive(Object a) { return sign(a) > 0; }
    @ForceInline @ProfileEachCall public static boolean isNegative(Object a) { return sign(a) < 0; }
    @ForceInline @ProfileEachCall public static boolean isOdd(Object a) { return !isEven(a); }

    @ForceInline @ProfileEachCall public static boolean isEven(Object a) {
        return ((a instanceof Fixnum ? ((Fixnum) a).value : whole(a).longValue()) & 1) == 0;
    }

    @ForceInline @ProfileEachCall public static Object subtract(Object a) {
        return a instanceof Flonum ? new Flonum(-((Flonum) a).value) : subtract(new Fixnum(0), a);
    }

    @ForceInline @ProfileEachCall public static Object abs(Object a) {
        return a instanceof Flonum ? new Flonum(Math.abs(((Flonum) a).value)) : isNegative(a) ? subtract(a) : a;
    }

    @ForceInline @ProfileEachCall public static Object max(Object a, Object b) { return infect(less(a, b) ? b : a, a, b); }
    @ForceInline @ProfileEachCall public static Object min(Object a, Object b) { return infect(less(b, a) ? b : a, a, b); }

    @ForceInline @ProfileEachCall static double real(Object a) {
        if (a instanceof Flonum) return ((Flonum) a).value;
        return a instanceof Fixnum ? ((Fixnum) a).value : big(a).doubleValue();
    }

    /** A number with the sign of `a`, or NaN. */
    @ForceInline @ProfileEachCall private static double sign(Object a) {
        return a instanceof Fixnum ? ((Fixnum) a).value : a instanceof Flonum ? ((Flonum) a).value : big(a).signum();
    }

    static BigInteger big(Object a) {
        if (a instanceof BigInteger) return (BigInteger) a;
        if (a instanceof Fixnum) return BigInteger.valueOf(((Fixnum) a).value);
        throw Failure.expected(a instanceof Flonum ? "an exact integer" : "a number", a);
    }

    /** As big, but it takes a float that is an integer too. */
    static BigInteger whole(Object a) {
        if (!(a instanceof Flonum)) return big(a);
        if (!Numbers.isInteger(a)) throw Failure.expected("an integer", a);
        double value = ((Flonum) a).value;
        if (Math.abs(value) < 0x1p62) return BigInteger.valueOf((long) value);
        long bits = Double.doubleToRawLongBits(value);
        BigInteger magnitude = BigInteger.valueOf(bits & (1L << 52) - 1 | 1L << 52).shiftLeft((int) (bits >> 52 & 0x7FF) - 1075);
        return value < 0 ? magnitude.negate() : magnitude;
    }

    static Object exact(BigInteger number) { return number.bitLength() < 64 ? new Fixnum(number.longValue()) : number; }

    static Object likeEither(Object a, Object b, BigInteger result) { return infect(exact(result), a, b); }

    /** The result is inexact if either operand is. */
    @ForceInline @ProfileEachCall private static Object infect(Object result, Object a, Object b) {
        return a instanceof Flonum || b instanceof Flonum ? new Flonum(real(result)) : result;
    }

    /** Its sign orders the two, and it is NaN if they have no order. */
    private static double order(Object a, Object b) {
        if (!(a instanceof Flonum) && !(b instanceof Flonum)) return big(a).compareTo(big(b));
        // Rounding may make two integers look the same.
        double difference = real(a) - real(b);
        boolean isClose = difference == 0 && Math.abs(real(a)) >= 0x1p53;
        return isClose ? whole(a).compareTo(whole(b)) : difference;
    }

    private static BigInteger divisor(Object b) {
        if (sign(b) == 0) throw new Failure("division by zero");
        return whole(b);
    }

    private static BigInteger floorModulo(BigInteger a, BigInteger b) {
        return b.signum() > 0 ? a.mod(b) : a.negate().mod(b.negate()).negate();
    }
}
