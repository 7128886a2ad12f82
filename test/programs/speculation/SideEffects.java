// A trap in the middle of an expression neither repeats nor loses a side effect. Each failing input stops at a
// different guard, and the order of the effects before it is printed.
// STATS(tier4): deoptimizations.total >= 1
// STATS(fail-guards): deoptimizations.by_reason.forced >= 100
public class SideEffects {
    static long log;
    static int counter;

    static class Cell {
        int value = 3;
    }

    static int note(int digit, int value) {
        log = log * 10 + digit;
        return value;
    }

    static int work(int[] array, int index, Cell cell, int divisor, Object text, int rare) {
        int i = index;
        array[note(1, i++)] += note(2, ++counter);
        cell.value ^= note(3, i);
        int result = note(4, counter++) / note(5, divisor);
        result += note(6, 1) + ((String) text).length() + note(7, 2);
        return note(8, result) + (rare > 0 ? note(9, counter++) : 0) + i;
    }

    static void show(String name, int[] array, int index, Cell cell, int divisor, Object text, int rare) {
        long hash = 0;
        int[] warm = new int[4];
        Cell warmCell = new Cell();
        for (int i = 0; i < 4000; i++) {
            log = 0;
            hash = hash * 31 + work(warm, i & 3, warmCell, 7, "abc", 0) + log;
        }
        log = 0;
        String outcome;
        try {
            outcome = "returned " + work(array, index, cell, divisor, text, rare);
        } catch (RuntimeException e) {
            outcome = e.getClass().getName();
        }
        System.out.println(name + ": " + outcome + ", effects " + log + ", counter " + counter + ", hash " + hash
                + ", element " + (array == null ? 0 : array[0]) + ", cell " + (cell == null ? 0 : cell.value));
    }

    public static void main(String[] args) {
        show("plain", new int[1], 0, new Cell(), 1, "", 0);
        show("rare branch", new int[1], 0, new Cell(), 1, "", 1);
        show("cast", new int[1], 0, new Cell(), 1, new Cell(), 0);
        show("zero divisor", new int[1], 0, new Cell(), 0, "", 0);
        show("null cell", new int[1], 0, null, 1, "", 0);
        show("bad index", new int[1], 1, new Cell(), 1, "", 0);
        show("null array", null, 0, new Cell(), 1, "", 0);
    }
}
