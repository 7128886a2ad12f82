// The baseline compiler inlines leaves. A check that fails inside one, or a later override, gives the right result.
//
// RUN: %build
// RUN: %watch -XX:TieredStopAtLevel=1 -XX:+PrintInlining LeafInlining | FileCheck %s
// CHECK:      1 LeafInlining::hotSum
// CHECK-NEXT:   @ {{[0-9]+}} LeafInlining$Row::at ({{[0-9]+}} bytes) inline (leaf)
// CHECK-NEXT:     @ {{[0-9]+}} LeafInlining$Row::cells (5 bytes) inline (leaf)
// CHECK-NEXT: warm 8000
// CHECK-NEXT: Index 5 out of bounds for length 2 in at from hotSum
// CHECK:      overridden -6000 8000
// RUN: %stats 'deoptimizations.total == 0'
//
// RUN: %watch -XX:TieredStopAtLevel=1 -XX:+PrintInlining -XX:-Inline LeafInlining | not grep leaf
public class LeafInlining {
    static class Row {
        int[] cells = {4, 7};

        int[] cells() { return cells; }

        int at(int index) { return cells()[index]; }
    }

    static class Negated extends Row {
        @Override int at(int index) { return -super.at(index); }

        static Row make() { return new Negated(); }
    }

    static int hotSum(Row row, int index) { return 1 + row.at(index); }

    static int repeat(Row row) {
        int sum = 0;
        for (int i = 0; i < 1000; i++) sum += hotSum(row, 1);
        return sum;
    }

    public static void main(String[] args) {
        Row row = new Row();
        System.out.println("warm " + repeat(row));
        try {
            hotSum(row, 5);
        } catch (ArrayIndexOutOfBoundsException e) {
            StackTraceElement[] trace = e.getStackTrace();
            System.out.println(e.getMessage() + " in " + trace[0].getMethodName() + " from " + trace[1].getMethodName());
        }
        System.out.println("overridden " + repeat(Negated.make()) + " " + repeat(row));
    }
}
