package wasm;

import hunch.Speculation.Stable;
import java.util.Arrays;
import java.util.List;

final class Function {
    /** The body of an imported function. It gets the bits of its arguments, and gives those of at most one number. */
    interface Host {
        long call(long[] arguments);
    }

    /** Hunch's tools show this as the name of the function's compiled code. */
    final String name;
    @Stable("type") final FunctionType type;
    /** Null for a function of the host. */
    @Stable("instance") final Instance instance;
    private final Host host;
    private final Code decoded;
    @Stable("code") private Code code;

    Function(String name, FunctionType type, Code code, Instance instance) {
        this.name = name;
        this.type = type;
        decoded = code;
        this.instance = instance;
        host = null;
    }

    Function(String name, FunctionType type, Host host) {
        this.name = name;
        this.type = type;
        this.host = host;
        decoded = null;
        instance = null;
    }

    boolean isOfHost() {
        return instance == null;
    }

    /** It is finished at the first call, since most of a module's functions never run. */
    Code code() {
        if (code == null) code = DeadLocals.clear(decoded);
        return code;
    }

    long callHost(long a0, long a1, long a2, long a3, long a4, long a5) {
        long[] arguments = Arrays.copyOf(new long[] {a0, a1, a2, a3, a4, a5}, type.parameters.size());
        for (int i = Transfer.DIRECT_PLACES; i < arguments.length; i++) arguments[i] = Transfer.NUMBERS[i];
        return host.call(arguments);
    }

    /** For the host. A number is a Long with its bits. */
    Object[] invoke(Object... arguments) {
        long[] direct = new long[Transfer.DIRECT_PLACES];
        for (int i = 0; i < arguments.length; i++) {
            if (type.parameters.get(i).isReference()) Transfer.REFERENCES[i] = arguments[i];
            else Transfer.send(direct, i, (Long) arguments[i]);
        }
        try {
            direct[0] = Interpreter.call(this, direct);
        } catch (StackOverflowError e) {
            throw new Trap("call stack exhausted");
        }
        List<ValueType> types = type.results;
        Object[] results = new Object[types.size()];
        for (int i = 0; i < results.length; i++) {
            int place = Transfer.placeOfResult(i);
            results[i] = types.get(i).isReference() ? Transfer.REFERENCES[place] : (Object) Transfer.receive(direct, place);
        }
        return results;
    }
}
