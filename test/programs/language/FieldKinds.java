// Fields of every kind, static, volatile and final, and the compound assignments that shuffle the operand stack.
// STATS(tier4): compilations.total >= 3
public class FieldKinds {
    static class Narrow {
        byte b;
        long j;
        boolean z;
    }

    // Its fields can fill the gaps that its superclass leaves.
    static class Packed extends Narrow {
        short s;
        Object l;
        char c;
        double d;
        byte b2;
        float f;
        int i;
        volatile long volatileLong;
        volatile byte volatileByte;
        volatile Object volatileObject;
    }

    static boolean z;
    static byte b;
    static char c;
    static short s;
    static float f;
    static long j;
    static volatile double d;
    static final long COMPUTED = Long.parseLong("1099511627776");
    static final int[] TABLE = {1, 2, 3};
    static final Packed CONSTANT = new Packed();

    static long instance(Packed p, int n) {
        p.z ^= (n & 1) != 0;
        p.l = p.volatileObject = p.z ? p : null;
        p.b2 = (byte) ~(p.b += n);
        p.s -= n;
        p.c += n;
        p.f += p.i++;
        p.volatileByte >>>= 1;
        p.volatileByte -= n;
        return (p.j += n) + p.volatileLong++ + (long) (p.d -= 0.5) + p.b + p.b2 + p.s + p.c + p.volatileByte;
    }

    static long statics(int n) {
        z = !z;
        f += 0.5f;
        return (b += n) + (c -= n) + (s *= 3) + s++ + j-- + (long) (d += f) + (z ? 1 : 0);
    }

    // The references are constants, but what they point to is not.
    static long constants(long[] longs, double[] doubles, int n) {
        return COMPUTED + TABLE[1] + TABLE.length + CONSTANT.i + longs[n & 1]++ + (long) (doubles[0] = longs[1] *= 3);
    }

    public static void main(String[] args) {
        Packed packed = new Packed();
        long[] longs = {1, 1};
        double[] doubles = {0};
        long hash = 0;
        for (int n = 0; n < 20_000; n++) {
            if (n == 18_000) {
                TABLE[1] = 1000;
                CONSTANT.i = 77;
            }
            hash = hash * 31 + instance(packed, n * 37) + statics(n * 37) + constants(longs, doubles, n);
            if (n % 3000 == 1999) {
                System.out.println(hash + " " + packed.b + " " + packed.s + " " + (int) packed.c + " " + packed.f + " "
                        + (packed.l == packed) + " " + b + " " + (int) c + " " + s + " " + d + " " + doubles[0]);
            }
        }
    }
}
