package scheme;

import hunch.Speculation.ForceInline;
import hunch.Speculation.ProfileEachCall;
import java.math.BigInteger;

/** The other operations on numbers. */
public final class Numbers {
    private Numbers() {}

    public static boolean isNumber(Object a) { return a instanceof Flonum || isExactInteger(a); }
    public static boolean isExactInteger(Object a) { return a instanceof Fixnum || a instanceof BigInteger; }
    public static boolean isExact(Object a) { return !(number(a) instanceof Flonum); }
    public static boolean isInexact(Object a) { return !isExact(a); }
    public static boolean isNan(Object a) { return real(a) != real(a); }

    public static boolean isInteger(Object a) {
        return a instanceof Flonum ? real(a) - Math.floor(real(a)) == 0 : isExactInteger(a);
    }

    @ForceInline @ProfileEachCall public static Object inexact(Object a) { return new Flonum(Arithmetic.real(a)); }

    @ForceInline @ProfileEachCall public static Object exact(Object a) {
        if (!(a instanceof Flonum)) return a instanceof Fixnum ? a : big(a);
        double value = ((Flonum) a).value;
        return Math.abs(value) < 0x1p62 && (long) value == value ? new Fixnum((long) value) : Arithmetic.exact(Arithmetic.whole(a));
    }

    public static Object floor(Object a) { return rounded(a, Math.floor(real(a))); }
    public static Object ceiling(Object a) { return rounded(a, Math.ceil(real(a))); }
    public static Object round(Object a) { return rounded(a, Math.rint(real(a))); }
    public static Object truncate(Object a) { return real(a) < 0 ? ceiling(a) : floor(a); }
    public static Object reciprocal(Object a) { return Arithmetic.divide(new Fixnum(1), a); }
    public static Object square(Object a) { return Arithmetic.multiply(a, a); }

    public static Object exp(Object a) { return new Flonum(Math.exp(real(a))); }
    public static Object log(Object a) { return new Flonum(Math.log(real(a))); }
    public static Object sin(Object a) { return new Flonum(Math.sin(real(a))); }
    public static Object cos(Object a) { return new Flonum(Math.cos(real(a))); }
    public static Object tan(Object a) { return new Flonum(Math.tan(real(a))); }
    public static Object asin(Object a) { return new Flonum(Math.asin(real(a))); }
    public static Object acos(Object a) { return new Flonum(Math.acos(real(a))); }
    public static Object atan(Object a) { return new Flonum(Math.atan(real(a))); }
    public static Object atan(Object y, Object x) { return new Flonum(Math.atan2(real(y), real(x))); }

    @ForceInline @ProfileEachCall public static Object sqrt(Object a) {
        double value = Arithmetic.real(a);
        if (value < 0) throw new Failure("complex numbers are not supported");
        if (a instanceof Flonum) return new Flonum(Math.sqrt(value));
        BigInteger root = big(a).sqrt();
        return root.multiply(root).equals(big(a)) ? Arithmetic.exact(root) : new Flonum(Math.sqrt(value));
    }

    public static Object exactIntegerSqrt(Object a) {
        if (big(a).signum() < 0) throw Failure.expected("an integer that is not negative", a);
        Object root = Arithmetic.exact(big(a).sqrt());
        return Control.values(new Object[] {root, Arithmetic.subtract(a, square(root))});
    }

    public static Object expt(Object base, Object power) {
        if (base instanceof Flonum || power instanceof Flonum) return new Flonum(Math.pow(real(base), real(power)));
        if (Arithmetic.isNegative(power)) return Arithmetic.divide(new Fixnum(1), expt(base, Arithmetic.subtract(power)));
        return Arithmetic.exact(big(base).pow(Check.size(power)));
    }

    public static Object gcd(Object a, Object b) {
        if (!(a instanceof Fixnum && b instanceof Fixnum))
            return Arithmetic.likeEither(a, b, Arithmetic.whole(a).gcd(Arithmetic.whole(b)));
        long x = ((Fixnum) a).value;
        for (long y = ((Fixnum) b).value, rest; y != 0; x = y, y = rest) rest = x % y;
        return Arithmetic.abs(new Fixnum(x));
    }

    public static Object lcm(Object a, Object b) {
        Object product = Arithmetic.abs(Arithmetic.multiply(a, b));
        return Arithmetic.isZero(product) ? product : Arithmetic.quotient(product, gcd(a, b));
    }

    @ForceInline @ProfileEachCall public static Object bitwiseAnd(Object a, Object b) {
        if (a instanceof Fixnum && b instanceof Fixnum) return new Fixnum(((Fixnum) a).value & ((Fixnum) b).value);
        return Arithmetic.exact(big(a).and(big(b)));
    }

    @ForceInline @ProfileEachCall public static Object bitwiseIor(Object a, Object b) {
        if (a instanceof Fixnum && b instanceof Fixnum) return new Fixnum(((Fixnum) a).value | ((Fixnum) b).value);
        return Arithmetic.exact(big(a).or(big(b)));
    }

    @ForceInline @ProfileEachCall public static Object bitwiseXor(Object a, Object b) {
        if (a instanceof Fixnum && b instanceof Fixnum) return new Fixnum(((Fixnum) a).value ^ ((Fixnum) b).value);
        return Arithmetic.exact(big(a).xor(big(b)));
    }

    @ForceInline @ProfileEachCall public static Object arithmeticShift(Object a, Object leftward) {
        if (!(leftward instanceof Fixnum)) throw Failure.expected("a small integer", leftward);
        long bits = Math.max(Math.min(((Fixnum) leftward).value, Integer.MAX_VALUE), -Integer.MAX_VALUE);
        if (a instanceof Fixnum) {
            long x = ((Fixnum) a).value;
            if (bits <= 0) return new Fixnum(x >> Math.min(-bits, 63));
            if (bits < 64 && x << bits >> bits == x) return new Fixnum(x << bits);
        }
        return Arithmetic.exact(big(a).shiftLeft((int) bits));
    }

    public static Object number(Object a) {
        if (!isNumber(a)) throw Failure.expected("a number", a);
        return a;
    }

    @ForceInline private static double real(Object a) { return Arithmetic.real(a); }
    private static BigInteger big(Object a) { return Arithmetic.big(a); }
    private static Object rounded(Object a, double value) { return a instanceof Flonum ? new Flonum(value) : a; }
}
