package java.math;

/** An integer of any size. GMP does the arithmetic. */
public class BigInteger {
    public static final BigInteger ZERO = valueOf(0);
    public static final BigInteger ONE = valueOf(1);
    public static final BigInteger TWO = valueOf(2);
    public static final BigInteger TEN = valueOf(10);

    /** The magnitude, from its lowest 64 bits up. The array may be longer. */
    private final long[] limbs;
    /** The number of limbs in use, negated for a negative number. The highest of them is not zero. */
    private final int size;

    private BigInteger(long[] limbs, int size) {
        this.limbs = limbs;
        this.size = size;
    }

    /** For the result of a native method, whose last element is the size. */
    private BigInteger(long[] result) {
        this(result, (int) result[result.length - 1]);
    }

    public BigInteger(String digits) {
        this(digits, 10);
    }

    public BigInteger(String digits, int radix) {
        this(parse(digits.toCharArray(), radix));
    }

    public static BigInteger valueOf(long value) {
        return new BigInteger(new long[] {Math.abs(value)}, value < 0 ? -1 : value > 0 ? 1 : 0);
    }

    public BigInteger add(BigInteger other) {
        return sum(other.limbs, other.size);
    }

    public BigInteger subtract(BigInteger other) {
        return sum(other.limbs, -other.size);
    }

    private BigInteger sum(long[] others, int otherSize) {
        if (otherSize == 0) return this;
        if (size == 0) return new BigInteger(others, otherSize);
        long[] result = newLimbs(Math.max(Math.abs(size), Math.abs(otherSize)) + 1);
        return new BigInteger(result, addInto(result, limbs, size, others, otherSize));
    }

    public BigInteger multiply(BigInteger other) {
        if (other.size == 0 || size == 0) return ZERO;
        long[] result = newLimbs(Math.abs(size) + Math.abs(other.size));
        return new BigInteger(result, multiplyInto(result, limbs, size, other.limbs, other.size));
    }

    public BigInteger divide(BigInteger divisor) {
        return new BigInteger(quotient(limbs, size, divisor.limbs, sizeOfDivisor(divisor)));
    }

    public BigInteger remainder(BigInteger divisor) {
        return new BigInteger(remainder(limbs, size, divisor.limbs, sizeOfDivisor(divisor)));
    }

    public BigInteger[] divideAndRemainder(BigInteger divisor) {
        BigInteger quotient = divide(divisor);
        return new BigInteger[] {quotient, subtract(quotient.multiply(divisor))};
    }

    public BigInteger mod(BigInteger modulus) {
        return new BigInteger(modulo(limbs, size, modulus.limbs, sizeOfModulus(modulus)));
    }

    public BigInteger modPow(BigInteger exponent, BigInteger modulus) {
        return new BigInteger(
            modularPower(limbs, size, exponent.limbs, exponent.size, modulus.limbs, sizeOfModulus(modulus)));
    }

    public BigInteger pow(int exponent) {
        if (exponent < 0) throw new ArithmeticException("Negative exponent");
        checkBits((long) (abs().bitLength() - 1) * exponent);
        return new BigInteger(power(limbs, size, exponent));
    }

    public BigInteger gcd(BigInteger other) {
        return new BigInteger(gcd(limbs, size, other.limbs, other.size));
    }

    public BigInteger sqrt() {
        if (size < 0) throw new ArithmeticException("Negative BigInteger");
        return new BigInteger(root(limbs, size, 2));
    }

    public BigInteger negate() {
        return new BigInteger(limbs, -size);
    }

    public BigInteger abs() {
        return size < 0 ? negate() : this;
    }

    public BigInteger shiftLeft(int bits) {
        return shift(bits);
    }

    public BigInteger shiftRight(int bits) {
        return shift(-(long) bits);
    }

    private BigInteger shift(long leftward) {
        if (size != 0) checkBits(bitLength() + leftward);
        return new BigInteger(leftward < 0 ? shiftRight(limbs, size, -leftward) : shiftLeft(limbs, size, leftward));
    }

    public BigInteger and(BigInteger other) {
        return new BigInteger(and(limbs, size, other.limbs, other.size));
    }

    public BigInteger or(BigInteger other) {
        return new BigInteger(or(limbs, size, other.limbs, other.size));
    }

    public BigInteger xor(BigInteger other) {
        return new BigInteger(xor(limbs, size, other.limbs, other.size));
    }

    public BigInteger not() {
        return negate().subtract(ONE);
    }

    public int signum() {
        return size < 0 ? -1 : size > 0 ? 1 : 0;
    }

    /** In two's complement, without the sign. */
    public int bitLength() {
        return bitLength(limbs, size);
    }

    public int compareTo(BigInteger other) {
        return compare(limbs, size, other.limbs, other.size);
    }

    public long longValue() {
        return size == 0 ? 0 : size < 0 ? -limbs[0] : limbs[0];
    }

    public int intValue() {
        return (int) longValue();
    }

    public double doubleValue() {
        int dropped = abs().bitLength() - 63;
        if (dropped <= 0) return longValue();
        if (dropped > 1023) return size < 0 ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        // The lowest bit stands for all that were dropped, so that the conversion of the long rounds as it should.
        BigInteger top = abs().shiftRight(dropped);
        long bits = top.longValue() | top.shiftLeft(dropped).compareTo(abs()) & 1;
        return signum() * (double) bits * Double.longBitsToDouble(1023L + dropped << 52);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof BigInteger && compareTo((BigInteger) other) == 0;
    }

    /** The same number as on the JDK, which works on 32 bits at a time. */
    @Override
    public int hashCode() {
        int hash = 0;
        for (int i = Math.abs(size) - 1; i >= 0; i--) hash = 31 * (31 * hash + (int) (limbs[i] >>> 32)) + (int) limbs[i];
        return hash * signum();
    }

    @Override
    public String toString() {
        return toString(10);
    }

    public String toString(int radix) {
        return format(limbs, size, radix < 2 || radix > 36 ? 10 : radix);
    }

    private static long[] newLimbs(int count) {
        checkBits(64L * (count - 2));
        return new long[count];
    }

    private static void checkBits(long bits) {
        if (bits > Integer.MAX_VALUE) throw new ArithmeticException("BigInteger would overflow supported range");
    }

    private static int sizeOfDivisor(BigInteger divisor) {
        if (divisor.size == 0) throw new ArithmeticException("BigInteger divide by zero");
        return divisor.size;
    }

    private static int sizeOfModulus(BigInteger modulus) {
        if (modulus.size <= 0) throw new ArithmeticException("BigInteger: modulus not positive");
        return modulus.size;
    }

    // These take each number as its limbs and its size. Compiled code calls the first four directly. The two that
    // fill `result` are not given zero, and return its size.
    private static native int addInto(long[] result, long[] a, int aSize, long[] b, int bSize);

    private static native int multiplyInto(long[] result, long[] a, int aSize, long[] b, int bSize);

    private static native int compare(long[] a, int aSize, long[] b, int bSize);

    private static native int bitLength(long[] a, int aSize);

    private static native long[] quotient(long[] a, int aSize, long[] b, int bSize);

    private static native long[] remainder(long[] a, int aSize, long[] b, int bSize);

    private static native long[] modulo(long[] a, int aSize, long[] b, int bSize);

    private static native long[] gcd(long[] a, int aSize, long[] b, int bSize);

    private static native long[] and(long[] a, int aSize, long[] b, int bSize);

    private static native long[] or(long[] a, int aSize, long[] b, int bSize);

    private static native long[] xor(long[] a, int aSize, long[] b, int bSize);

    private static native long[] modularPower(long[] a, int aSize, long[] b, int bSize, long[] m, int mSize);

    private static native long[] power(long[] a, int aSize, long exponent);

    private static native long[] root(long[] a, int aSize, long degree);

    private static native long[] shiftLeft(long[] a, int aSize, long bits);

    private static native long[] shiftRight(long[] a, int aSize, long bits);

    private static native long[] parse(char[] digits, int radix);

    private static native String format(long[] a, int aSize, int radix);
}
