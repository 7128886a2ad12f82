package scheme;

import hunch.Speculation.ForceInline;
import hunch.Speculation.ProfileEachCall;
import hunch.Speculation.TailCalls;

public final class Control {
    /** Any number of results but one. */
    static final class Values {
        final Object[] all;

        Values(Object[] all) { this.all = all; }
    }

    private Control() {}

    @ForceInline public static Object values(Object[] all) { return all.length == 1 ? all[0] : new Values(all); }

    @TailCalls @ForceInline @ProfileEachCall public static Object callWithValues(Object producer, Object consumer) {
        Object result = Check.procedure(producer).call0();
        if (result instanceof Values) return Check.procedure(consumer).apply(((Values) result).all.clone());
        return Check.procedure(consumer).call1(result);
    }

    @TailCalls public static Object apply(Object[] arguments) {
        if (arguments.length < 2) throw new Failure("apply needs a procedure and a list");
        Object list = arguments[arguments.length - 1];
        for (int i = arguments.length - 2; i > 0; i--) list = new Pair(arguments[i], list);
        return Check.procedure(arguments[0]).apply((Object[]) Vectors.listToVector(list));
    }

    /** It takes R7RS's message and irritants. R6RS's name of the procedure may come first. */
    public static void error(Object[] arguments) {
        StringBuilder message = new StringBuilder();
        boolean hasName = arguments.length > 1 && !(arguments[0] instanceof Text) && arguments[1] instanceof Text;
        if (hasName && arguments[0] != Constant.FALSE) message.append(Printer.summarize(arguments[0])).append(": ");
        for (int first = hasName ? 1 : 0, i = first; i < arguments.length; i++) {
            if (i == first && arguments[i] instanceof Text) message.append(arguments[i]);
            else message.append(i == first ? "" : " ").append(Printer.summarize(arguments[i]));
        }
        throw new Failure(message.toString());
    }

    public static void exit() { exit(Constant.TRUE); }

    public static void exit(Object status) {
        Wind.travelTo(null);
        Printer.flushOutputPort();
        System.exit(status instanceof Fixnum ? (int) ((Fixnum) status).value : status == Constant.FALSE ? 1 : 0);
    }

    public static Object currentSecond() { return new Flonum(System.currentTimeMillis() / 1e3); }
    public static Object currentJiffy() { return new Fixnum(System.nanoTime()); }
    public static Object jiffiesPerSecond() { return new Fixnum(1_000_000_000); }
}
