// An object that escapes on only some paths is one object on those paths: later writes reach it, and it is made once.
// STATS(tier4): deoptimizations.total >= 1
public class LateEscape {
    static class Box {
        int value;
        Box inner;

        Box(int value) {
            this.value = value;
        }
    }

    static class Thrown extends RuntimeException {
        final Box box;

        Thrown(Box box) {
            super(null, null, false, false);
            this.box = box;
        }
    }

    static Box first = new Box(0);
    static Box second = first;

    static int sometimes(int i) {
        Box box = new Box(i);
        box.inner = new Box(-i);
        if (i % 5 == 0) {
            first = box;
        }
        box.value++;
        if (i % 3 == 0) {
            second = box;
        }
        box.inner.value--;
        return box.value + first.inner.value + (first == second ? 1000 : 0);
    }

    static int merged(int i) {
        Box a = new Box(1);
        Box b = new Box(2);
        Box chosen = (i & 1) == 0 ? a : i > 19_990 ? first : b;
        chosen.value += 10;
        return a.value * 100 + b.value + (chosen == a ? 7 : 0);
    }

    static int inLoop(int i) {
        Box box = new Box(0);
        for (int k = 0; k < 4; k++) {
            box.value += k;
            if (k == (i & 7)) {
                second = box;
            }
        }
        return second.value + box.value;
    }

    static int byException(int i) {
        Box box = new Box(i);
        try {
            if (i % 100 == 0) {
                throw new Thrown(box);
            }
            box.value = 1;
        } catch (Thrown e) {
            e.box.value += 5;
        }
        return box.value;
    }

    static boolean hashed(int i) {
        Box box = new Box(i);
        int hash = box.hashCode();
        if (i > 19_995) {
            first.inner = box;
        }
        return hash == System.identityHashCode(box);
    }

    public static void main(String[] args) {
        long[] hashes = new long[5];
        for (int i = 0; i < 20_000; i++) {
            hashes[0] = hashes[0] * 31 + sometimes(i);
            hashes[1] = hashes[1] * 31 + merged(i);
            hashes[2] = hashes[2] * 31 + inLoop(i);
            hashes[3] = hashes[3] * 31 + byException(i);
            hashes[4] += hashed(i) ? 1 : 0;
        }
        for (long hash : hashes) {
            System.out.println(hash);
        }
    }
}
