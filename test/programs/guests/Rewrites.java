// Nodes that replace themselves and bytecode that is quickened, from inside and outside the code that folded them.
// EXPECT: Rewrites::execute[patched] traps for invalidated
// STATS(tier4): deoptimizations.invalidations >= 5
import hunch.Speculation;
import hunch.Speculation.*;

public class Rewrites {
    interface Node { long run(Root root, long x); }

    static final class Root {
        final String name = "tree";
        @Stable("child") Node child = new Narrow();
        @Stable("scale") double scale = 2;
        @Stable("extras") final Node[] extras = {(root, x) -> 1};
    }

    /** It gives way to a wider node when it first overflows. */
    static final class Narrow implements Node {
        public long run(Root root, long x) {
            if (x * x == (int) (x * x)) return (int) x * (int) x;
            root.child = new Wide();
            return root.child.run(root, x);
        }
    }

    static final class Wide implements Node {
        public long run(Root root, long x) { return x * x + 1; }
    }

    @Stable("bias") static int bias = 3;

    static long evaluate(@Specialize("root") Root root, long x) {
        return (long) (root.scale * root.child.run(root, x)) + root.child.run(root, 1) + root.extras[0].run(root, x) + bias;
    }

    static final int SLOW_ADD = 1, ADD = 2, DOUBLE = 3, PATCH_AT = 4, LOOP = 5, END = 6;

    static final class Program {
        final String name;
        @Stable("code") final byte[] code;
        Program(String name, byte... code) { this.name = name; this.code = code; }
        byte[] code() { return code; }
    }

    static void patch(byte[] code, int pc, int opcode) { code[pc] = (byte) opcode; }

    static long execute(@Specialize("program") Program program, int turns) {
        byte[] code = program.code;
        long sum = 1;
        for (int pc = 0; ; ) {
            pc = Speculation.mergePoint(pc, "pc");
            switch (code[pc]) {
                case SLOW_ADD -> code[pc] = ADD;
                case ADD -> { sum += turns; pc++; }
                case DOUBLE -> { sum = sum * 2 % 1_000_003; pc++; }
                case PATCH_AT -> {
                    if (turns % 20_000 == 7) patch(code, 0, code[0] == ADD ? DOUBLE : SLOW_ADD);
                    pc++;
                }
                case LOOP -> pc = --turns > 0 ? 0 : pc + 1;
                default -> { return sum; }
            }
        }
    }

    static long repeat(Root root, long first) {
        long sum = 0;
        for (int i = 0; i < 2000; i++) sum += evaluate(root, first + i);
        return sum;
    }

    public static void main(String[] args) {
        Root root = new Root();
        System.out.println(repeat(root, 0) + " " + repeat(root, 45_000));
        root.scale = 3;
        System.out.println(repeat(root, 0));
        root.extras[0] = (self, x) -> x;
        System.out.println(repeat(root, 0));
        bias = 0;
        System.out.println(repeat(root, 0));
        root.child = null;
        try {
            evaluate(root, 1);
        } catch (NullPointerException e) {
            System.out.println("null");
        }

        System.out.println(execute(new Program("patched", (byte) SLOW_ADD, (byte) PATCH_AT, (byte) LOOP, (byte) END), 65_000));
        Program called = new Program("called", (byte) SLOW_ADD, (byte) ADD, (byte) LOOP, (byte) END);
        long sum = 0;
        for (int i = 0; i < 4000; i++) {
            if (i == 2000) called.code[1] = DOUBLE;
            if (i == 3600) called.code()[0] = DOUBLE;
            sum += execute(called, 3);
        }
        System.out.println(sum);
    }
}
