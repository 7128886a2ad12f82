// Each kind of bet fails for good. The compiler must stop making it, so traps and compilations stay bounded.
// STATS(tier4): deoptimizations.total >= 6
// STATS(tier4): deoptimizations.total <= 300
// STATS(tier4): compilations.total <= 80
// STATS(comp): deoptimizations.total <= 300
public class Convergence {
    interface Source {
        int get();
    }

    static class One implements Source {
        public int get() {
            return 1;
        }
    }

    static class Two implements Source {
        public int get() {
            return 2;
        }
    }

    static class Three implements Source {
        public int get() {
            return 3;
        }
    }

    static int branch(int x) {
        return x < 0 ? -x * 3 : x;
    }

    static int call(Source source) {
        return source.get();
    }

    static int length(int[] array) {
        try {
            return array.length;
        } catch (NullPointerException e) {
            return -1;
        }
    }

    static int element(int[] array, int index) {
        try {
            return array[index];
        } catch (ArrayIndexOutOfBoundsException e) {
            return -2;
        }
    }

    static int quotient(int divisor) {
        try {
            return 100 / divisor;
        } catch (ArithmeticException e) {
            return -3;
        }
    }

    static int cast(Object object) {
        try {
            return ((Source) object).get();
        } catch (ClassCastException e) {
            return -4;
        }
    }

    static int store(Object[] array, Object element) {
        try {
            array[0] = element;
            return 1;
        } catch (ArrayStoreException e) {
            return -5;
        }
    }

    // A check hoisted out of this loop fails although the loop itself never would.
    static int search(int[] array, int limit) {
        for (int i = 0; i < limit; i++) {
            if (array[i] == 9) {
                return i;
            }
        }
        return -6;
    }

    public static void main(String[] args) {
        Source[] sources = {new One(), new Two(), new Three()};
        Source[] target = new Source[1];
        int[] array = {1, 5, 9};
        long hash = 0;
        for (int i = 0; i < 24_000; i++) {
            boolean bad = i >= 12_000 && (i & 3) == 0;
            Object object = bad ? "text" : sources[0];
            hash = hash * 31 + branch(bad ? -i : i) + call(sources[i < 12_000 ? 0 : i % (i < 16_000 ? 2 : 3)]);
            hash = hash * 31 + length(bad ? null : array) + element(array, bad ? 3 : 1) + quotient(bad ? 0 : 7);
            hash = hash * 31 + cast(object) + store(target, object) + search(array, bad ? 100 : 3);
        }
        System.out.println(hash);
    }
}
