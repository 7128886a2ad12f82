// A load is not reused or hoisted past a store or call that may change it, though the profile never saw them alias.
// STATS(tier4): compilations.total >= 5
public class Aliasing {
    static class Cell {
        int value;
        Cell next;
    }

    static class Wide extends Cell {
        int value;
    }

    static int global;

    static int fields(Cell a, Cell b) {
        a.value = 1;
        b.value = 2;
        return a.value * 10 + b.value;
    }

    static int hidden(Wide wide, Cell cell) {
        wide.value = 3;
        cell.value = 4;
        return wide.value * 10 + ((Cell) wide).value;
    }

    static int elements(int[] a, int i, int[] b, int j) {
        int before = a[i];
        b[j] = before + 1;
        return a[i] - before;
    }

    static boolean covariant(String[] strings, Object[] objects) {
        strings[0] = "old";
        objects[0] = "new";
        return strings[0] == "new";
    }

    static int narrowing(byte[] bytes, char[] chars, int value) {
        bytes[0] = (byte) value;
        chars[0] = (char) value;
        return bytes[0] + chars[0];
    }

    static int acrossCopy(int[] a, int[] b) {
        a[1] = 5;
        b[0] = 6;
        System.arraycopy(b, 0, b, 1, 1);
        return a[1];
    }

    static int inLoop(Cell limit, Cell counter) {
        limit.value = 6;
        int trips = 0;
        for (int i = 0; i < limit.value; i++) {
            counter.value--;
            trips++;
        }
        return trips;
    }

    static int overlapping(int[] from, int[] to) {
        from[0]++;
        for (int i = 1; i < to.length; i++) {
            to[i] = from[i - 1] + 1;
        }
        return to[to.length - 1];
    }

    static void bump(int depth) {
        if (depth > 0) {
            bump(depth - 1);
        } else {
            global++;
        }
    }

    static int acrossCall(int depth) {
        int before = global;
        bump(depth);
        return global - before;
    }

    static long all(int i, Wide a, Cell b, int[] x, int[] y, String[] strings, Object[] objects) {
        long hash = fields(a, b) * 100 + hidden(a, b);
        hash = hash * 31 + elements(x, i & 1, y, i >> 1 & 1) + (covariant(strings, objects) ? 7 : 0);
        hash = hash * 31 + narrowing(new byte[1], new char[1], -i) + acrossCopy(x, y);
        return hash * 31 + inLoop(a, b) + overlapping(x, y) + acrossCall(i & 3);
    }

    public static void main(String[] args) {
        Wide wide = new Wide();
        Cell cell = new Cell();
        int[] x = new int[40];
        int[] y = new int[40];
        String[] strings = new String[1];
        Object[] objects = new Object[1];
        long hash = 0;
        for (int i = 0; i < 12_000; i++) {
            hash = hash * 31 + all(i, wide, cell, x, y, strings, objects);
        }
        System.out.println(hash);
        for (int i = 0; i < 4; i++) {
            System.out.println(all(i, wide, wide, x, x, strings, strings));
        }
    }
}
