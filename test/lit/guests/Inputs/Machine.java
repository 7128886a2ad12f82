import hunch.Speculation;
import hunch.Speculation.*;

/** An accumulator machine. Instruction n of a function stands on line n + 1 of the file that is named after it. */
public class Machine {
    static final int MIX = 1, COUNT_DOWN = 2, RETURN = 3, COMPUTED_JUMP = 4, SKIP_IF_NEGATIVE = 5, SCALE = 6, SUM = 7, DIVIDE = 8;
    static int target = 2, factor = 3;

    static final class Function {
        final String name, file;
        @Stable("code") final int[] code;

        Function(String name, int... code) {
            this.name = name;
            this.file = name + ".acc";
            this.code = code;
        }
    }

    static long run(@Specialize("function") Function function, long turns) {
        long[] state = {1, turns};
        for (int pc = 0; ; ) {
            pc = Speculation.mergePoint(pc, "pc");
            Speculation.position(function.file, pc / 2 + 1);
            int operation = function.code[pc], operand = function.code[pc + 1];
            pc += 2;
            switch (operation) {
                case MIX -> state[0] = state[0] * 31 + operand ^ state[1];
                case COUNT_DOWN -> pc = --state[1] > 0 ? operand : pc;
                case COMPUTED_JUMP -> pc = target = target ^ 6;
                case SKIP_IF_NEGATIVE -> { if (turns < 0) pc += 2; }
                case SCALE -> state[0] *= Speculation.requireConstant(factor ^= 6, "factor");
                case SUM -> state[0] = sum(function.code, state[0]);
                case DIVIDE -> state[0] += (int) (state[0] * 0x9E3779B9L) / (operand + 4);
                default -> { return state[0]; }
            }
        }
    }

    @Unroll("operands")
    @ForceInline("sum")
    static long sum(int[] code, long total) {
        for (int word : code) total = total * 3 + word;
        return total;
    }

    static Function loop(String name, int operation) {
        return new Function(name, MIX, 5, operation, 0, MIX, 7, COUNT_DOWN, 0, RETURN, 0);
    }

    static Function straight(int length) {
        int[] code = new int[2 * length + 4];
        for (int i = 0; i < length; i++) {
            code[2 * i] = i % 10 == 5 ? SKIP_IF_NEGATIVE : MIX;
            code[2 * i + 1] = i;
        }
        code[2 * length] = COUNT_DOWN;
        return new Function("straight", code);
    }

    static long repeat(Function function, int calls, long turns) {
        long total = 0;
        for (int i = 0; i < calls; i++) total += run(function, turns);
        return total;
    }

    static Function runOnce(int calls) {
        Function function = loop("brief", MIX);
        repeat(function, calls, 20);
        return function;
    }

    public static void main(String[] args) {
        int count = args.length > 1 ? Integer.parseInt(args[1]) : 2000;
        System.out.println(switch (args[0]) {
            case "plain" -> repeat(loop("first", MIX), count, 20) + repeat(loop("second", MIX), count, 30);
            case "long" -> run(loop("long", MIX), count);
            case "computed" -> repeat(loop("computed", COMPUTED_JUMP), count, 20);
            case "required" -> repeat(loop("required", SCALE), count, 20) + repeat(loop("again", SCALE), count, 20);
            case "unrolled" -> repeat(loop("unrolled", SUM), count, 20);
            case "straight" -> repeat(straight(count), 300, 2);
            case "surprise" -> {
                Function function = loop("surprise", SKIP_IF_NEGATIVE);
                yield repeat(function, count, 20) + run(function, -1);
            }
            case "divided" -> repeat(loop("divided", DIVIDE), count, 20);
            default -> {
                var dropped = new java.lang.ref.WeakReference<>(runOnce(count));
                System.gc();
                yield dropped.get() == null ? "freed" : "kept";
            }
        });
    }
}
