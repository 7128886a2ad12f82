package scheme;

import hunch.Coroutine;
import hunch.Speculation.ForceInline;
import hunch.Speculation.TailCalls;

/**
 * The program runs in coroutines, called segments. call/cc runs its argument in a new segment, so the one that waits
 * for that is the continuation. To jump, segments yield one after another until the target is innermost, or until `run`
 * has control and resumes it. Nothing is copied twice, and so nothing can be resumed twice.
 */
public final class Continuation extends Procedure {
    private static final class Segment extends Coroutine {
        /** It calls `body` with `rest`, or with nothing if that is null. */
        Procedure body;
        Continuation rest;

        Segment(Procedure body, Continuation rest) {
            this.body = body;
            this.rest = rest;
        }

        @Override @TailCalls protected Object run(Object unused) {
            Procedure called = body;
            body = null;
            return rest == null ? called.call0() : called.call1(rest);
        }
    }

    private static Segment running;

    /** Null once it has been resumed. */
    private Segment segment = running;
    private final Wind winds = Wind.innermost;

    /** Runs a form at top level. */
    public static Object run(Procedure form) {
        Wind.innermost = null;
        running = new Segment(form, null);
        Object value = null;
        while (running != null) value = step(value);
        return value;
    }

    @TailCalls @ForceInline public static Object callWithCurrentContinuation(Object receiver) {
        Segment waiting = running;
        running = new Segment(Check.procedure(receiver), new Continuation());
        Object value = step(null);
        return running == waiting ? value : Coroutine.yield(value);
    }

    /** Resumes the segment in `running`. Afterwards that holds the one to go on with, or null at the form's end. */
    @ForceInline private static Object step(Object value) {
        Segment segment = running;
        Object result = segment.resume(value);
        if (segment.isDone()) running = segment.rest == null ? null : segment.rest.take();
        return result;
    }

    @Override public String name() { return "continuation"; }

    @Override @TailCalls public Object call1(Object value) {
        Segment target = take();
        if (Wind.innermost != winds) Wind.travelTo(winds);
        running = target;
        return Coroutine.yield(value);
    }

    @Override @TailCalls public Object callMany(Object[] values) { return call1(Control.values(values)); }

    private Segment take() {
        Segment taken = segment;
        if (taken == null) throw new Failure("resuming a continuation twice is not supported");
        segment = null;
        return taken;
    }
}
