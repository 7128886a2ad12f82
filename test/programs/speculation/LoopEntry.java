// On-stack replacement into loops of several shapes, with dead, reused and wide locals, operands and held locks.
// STATS(tier4): compilations.osr >= 5
public class LoopEntry {
    static final int TRIPS = 70_000;

    static String everyKind(byte b, long j, Object unused) {
        float f = 0.5f;
        double d = -1;
        char c = 'x';
        String kept = "kept";
        Object nothing = null;
        for (int i = 0; i < TRIPS; i++) {
            b += 3;
            j = j * 31 + b;
            f += 0.25f;
            d -= f;
            c++;
        }
        return b + " " + j + " " + f + " " + d + " " + (int) c + " " + kept + " " + nothing;
    }

    static long reusedSlots(boolean useReference) {
        if (useReference) {
            Object a = new int[1];
            Object b = "text";
            System.out.println(a == b);
        } else {
            long bits = 0x1234_5678_9abc_def0L;
            System.out.println(bits);
        }
        Object late;
        int unset;
        long sum = 0;
        for (int i = 0; i < TRIPS; i++) {
            sum += i ^ sum >>> 7;
        }
        late = "late";
        unset = late.hashCode();
        return sum + unset;
    }

    static long nested() {
        long sum = 0;
        for (int i = 0; i < 12; i++) {
            int[] row = {i};
            for (int j = 0; j < 3; j++) {
                int k = 0;
                do {
                    sum += row[0] * j + k;
                } while (++k < 2000);
            }
            if (i == 10) {
                sum = -sum;
            }
        }
        return sum;
    }

    static synchronized String locked(Object outer) {
        Object local = new Object();
        int sum = 0;
        String held;
        synchronized (outer) {
            synchronized (local) {
                for (int i = 0; i < TRIPS; i++) {
                    sum += i % 7;
                }
                held = Thread.holdsLock(outer) + " " + Thread.holdsLock(local);
            }
        }
        return sum + " " + held + " " + Thread.holdsLock(local) + " " + Thread.holdsLock(LoopEntry.class);
    }

    // javac leaves the earlier operands on the stack while a switch expression runs its loop.
    static long withOperands(int selector, long base) {
        return base * 3 + "operand".indexOf('r', switch (selector) {
            case 0 -> 0;
            default -> {
                int x = 1;
                for (int i = 0; i < TRIPS; i++) {
                    x = x * 5 + i;
                }
                yield x & 3;
            }
        });
    }

    static int leftByException(int[] array) {
        int i = 0;
        try {
            while (true) {
                array[i] = i++;
            }
        } catch (ArrayIndexOutOfBoundsException e) {
            for (int k = 0; k < TRIPS; k++) {
                i += array[k] & 1;
            }
        }
        return i;
    }

    public static void main(String[] args) {
        Object lock = new Object();
        for (int pass = 0; pass < 2; pass++) {
            System.out.println(everyKind((byte) pass, 1L << 40, lock));
            System.out.println(reusedSlots(pass == 1));
            System.out.println(nested());
            System.out.println(locked(lock) + " " + Thread.holdsLock(lock) + " " + Thread.holdsLock(LoopEntry.class));
            System.out.println(withOperands(1, 1L << 35));
            System.out.println(leftByException(new int[TRIPS]));
        }
    }
}
