package wasm;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Runs a WASI command, or calls one export and prints its results. */
public final class Main implements Runnable {
    private static final String USAGE = "usage: hunch-wasm FILE.wasm [ARGUMENT...]\n       hunch-wasm FILE.wasm --invoke NAME [NUMBER...]";
    private static final int FAILED = 1, MISUSED = 2;
    private static final long STACK_BYTES = 32 << 20;

    private final List<String> words;
    private int status = FAILED;

    private Main(List<String> words) {
        this.words = words;
    }

    public static void main(String[] args) throws InterruptedException {
        Main main = new Main(Arrays.asList(args));
        Thread thread = new Thread(null, main, "wasm", STACK_BYTES);
        thread.start();
        thread.join();
        System.exit(main.status);
    }

    @Override
    public void run() {
        if (words.isEmpty() || words.get(0).equals("--help")) {
            (words.isEmpty() ? System.err : System.out).println(USAGE);
            status = words.isEmpty() ? MISUSED : 0;
            return;
        }
        String file = words.get(0);
        try (InputStream in = new FileInputStream(file)) {
            execute(ModuleParser.parse(file, in.readAllBytes()));
            status = 0;
        } catch (Wasi.Exit exit) {
            status = exit.status;
        } catch (Trap trap) {
            System.err.println(file + ": trap: " + trap.getMessage());
        } catch (ModuleException e) {
            System.err.println(file + ": " + e.getMessage());
        } catch (IOException e) {
            System.err.println("cannot read " + e.getMessage());
        } catch (IllegalArgumentException e) {
            System.err.println(file + ": " + e.getMessage());
            status = MISUSED;
        }
    }

    private void execute(Module module) {
        boolean invokes = words.size() > 1 && words.get(1).equals("--invoke");
        if (invokes && words.size() == 2) throw new IllegalArgumentException("--invoke needs the name of an export");
        Wasi wasi = new Wasi(invokes ? words.subList(0, 1) : words);
        Instance instance = new Instance(module, wasi);
        wasi.memory = instance.memory;
        instance.initialize();

        String name = invokes ? words.get(2) : "_start";
        if (!(instance.export(name) instanceof Function function)) {
            if (!invokes && module.start >= 0) return;
            throw new IllegalArgumentException("it exports no function '" + name + "'");
        }
        Object[] arguments = parseArguments(function, invokes ? words.subList(3, words.size()) : List.of());
        // A library that is built for WASI has its constructors there.
        if (instance.export("_initialize") instanceof Function initialize && initialize != function
            && initialize.type.parameters.isEmpty()) initialize.invoke();
        Object[] results = function.invoke(arguments);
        for (int i = 0; i < results.length; i++) System.out.println(show(function.type.results.get(i), results[i]));
    }

    private static Object[] parseArguments(Function function, List<String> texts) {
        List<ValueType> types = function.type.parameters;
        if (texts.size() != types.size())
            throw new IllegalArgumentException("'" + function.name + "' takes " + types + ", and got " + texts.size() + " arguments");
        Object[] arguments = new Object[types.size()];
        for (int i = 0; i < arguments.length; i++) {
            try {
                arguments[i] = parse(types.get(i), texts.get(i));
            } catch (NumberFormatException e) {
                throw new IllegalArgumentException("'" + texts.get(i) + "' is not a value of type " + types.get(i), e);
            }
        }
        return arguments;
    }

    private static Object parse(ValueType type, String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        String real = lower.replace("nan", "NaN").replace("infinity", "inf").replace("inf", "Infinity");
        return switch (type) {
            case I32 -> parseInteger(lower, 32);
            case I64 -> parseInteger(lower, 64);
            case F32 -> (long) Float.floatToRawIntBits(Float.parseFloat(real));
            case F64 -> Double.doubleToRawLongBits(Double.parseDouble(real));
            case EXTERNREF -> lower.equals("null") ? null : (Object) parseInteger(lower, 64);
            case FUNCREF -> {
                if (!lower.equals("null")) throw new NumberFormatException();
                yield null;
            }
        };
    }

    /** It may be signed or unsigned, and hexadecimal. */
    private static long parseInteger(String text, int bits) {
        boolean isHexadecimal = text.startsWith("0x") || text.startsWith("-0x");
        BigInteger value = isHexadecimal ? new BigInteger(text.replaceFirst("0x", ""), 16) : new BigInteger(text);
        if (value.bitLength() > (value.signum() < 0 ? bits - 1 : bits)) throw new NumberFormatException();
        return value.longValue();
    }

    private static String show(ValueType type, Object value) {
        if (type.isReference()) return value instanceof Function function ? function.name : String.valueOf(value);
        long bits = (Long) value;
        return switch (type) {
            case I32 -> Integer.toString((int) bits);
            case F32 -> Float.toString(Float.intBitsToFloat((int) bits));
            case F64 -> Double.toString(Double.longBitsToDouble(bits));
            default -> Long.toString(bits);
        };
    }
}
