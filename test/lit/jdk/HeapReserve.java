// What is allocated with no safepoint stays within the heap's reserve, on every path. Each case would put more than
// 256 MiB there if nothing made its thread collect.
//
// RUN: rm -rf %t && %javac -d %t %s
// DEFINE: %{run} = %hunch run -Xbatch -XX:StatsFile=%t/stats.json -cp %t -Xmx64m HeapReserve
// RUN: %{run} returns | FileCheck %s --check-prefix=RETURNS
// RUN: %check-stats %t/stats.json 'compilations.by_tier.4 >= 1'
// RETURNS: {{^}}400000{{$}}
// RUN: %{run} rethrows | FileCheck %s --check-prefix=RETURNS
// RUN: %{run} tooLarge | FileCheck %s --check-prefix=TOO-LARGE
// TOO-LARGE: caught 3000000
// RUN: %{run} keptErrors | FileCheck %s --check-prefix=KEPT
// KEPT: first: Requested array size exceeds VM limit
// KEPT-NEXT: last: Java heap space
// KEPT-NEXT: afterwards: Requested array size exceeds VM limit
// RUN: %hunch run -Xbatch -XX:StatsFile=%t/stats.json -cp %t -Xmx8m HeapReserve rebuilt | FileCheck %s --check-prefix=REBUILT
// RUN: %check-stats %t/stats.json 'deoptimizations.objects_rebuilt >= 1000'
// REBUILT: OutOfMemoryError
public class HeapReserve {
    static final int DEPTH = 400_000;
    static Object kept;

    static int[] returns(int n) {
        if (n == 0) return new int[250];
        int[] below = returns(n - 1), next = new int[250];
        next[n % 250] = below[(n - 1) % 250] + 1;
        return next;
    }

    static final class Carrier extends RuntimeException {
        int[] counts;
    }

    static final Carrier CARRIER = new Carrier();

    static void rethrows(int n) {
        if (n == 0) {
            CARRIER.counts = new int[250];
            throw CARRIER;
        }
        try {
            rethrows(n - 1);
        } catch (Carrier carrier) {
            int[] next = new int[250];
            next[n % 250] = carrier.counts[(n - 1) % 250] + 1;
            carrier.counts = next;
            throw carrier;
        }
    }

    static int countByThrowing(int depth) {
        try {
            rethrows(depth);
        } catch (Carrier carrier) {
            return carrier.counts[depth % 250];
        }
        return -1;
    }

    static OutOfMemoryError askTooMuch() {
        try {
            kept = new byte[Integer.MAX_VALUE];
            return null;
        } catch (OutOfMemoryError error) {
            return error;
        }
    }

    /** Each error has a trace of a thousand frames. */
    static void keepErrors(OutOfMemoryError[] errors, int depth) {
        if (depth > 0) keepErrors(errors, depth - 1);
        else for (int i = 0; i < errors.length; i++) errors[i] = askTooMuch();
    }

    static boolean escapes;

    /** The arrays exist only once the frames trap, on their way back. */
    static void rebuilt(int n, Object[] all) {
        long[] scratch = new long[60];
        scratch[1] = n;
        if (n > 0) rebuilt(n - 1, all);
        else if (all.length > 1000) escapes = true;
        if (escapes) all[n] = scratch;
    }

    static void run(String what) {
        switch (what) {
            case "returns" -> {
                for (int i = 0; i < 500; i++) returns(100);
                System.out.println(returns(DEPTH)[DEPTH % 250]);
            }
            case "rethrows" -> {
                for (int i = 0; i < 500; i++) countByThrowing(100);
                System.out.println(countByThrowing(DEPTH));
            }
            case "tooLarge" -> {
                int caught = 0;
                for (int i = 0; i < 3_000_000; i++) caught += askTooMuch() != null ? 1 : 0;
                System.out.println("caught " + caught);
            }
            case "keptErrors" -> {
                OutOfMemoryError[] errors = new OutOfMemoryError[50_000];
                keepErrors(errors, 1000);
                String first = errors[0].getMessage(), last = errors[errors.length - 1].getMessage();
                errors = null;
                System.gc();
                System.out.println("first: " + first + "\nlast: " + last + "\nafterwards: " + askTooMuch().getMessage());
            }
            default -> {
                for (int i = 0; i < 500; i++) rebuilt(100, new Object[101]);
                try {
                    rebuilt(600_000, new Object[600_001]);
                } catch (OutOfMemoryError error) {
                    System.out.println("OutOfMemoryError");
                }
            }
        }
    }

    public static void main(String[] args) {
        new Thread(null, () -> run(args[0]), "deep", 1 << 27).start();
    }
}
