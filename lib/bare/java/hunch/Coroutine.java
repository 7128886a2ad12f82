package hunch;

/**
 * A call of {@link #run} that can stop at any depth, and go on later from there. Each stop is resumed at most once, by
 * any thread. One that is dropped is garbage: its `finally` blocks never run.
 *
 * <p>Hunch replaces the bodies that switch. They serve other JVMs, where each coroutine gets a thread.
 */
public abstract class Coroutine {
    private static final int DONE = 4;

    // For the VM: see runtime/coroutines/Coroutine.h.
    private volatile int state;
    private Coroutine link;
    private long[] words;
    private Object[] references;
    private int freeWords;
    private int freeReferences;
    private int largestFrame;

    private Object thread;

    protected Coroutine() {}

    /** The body. It gets the value of the first `resume`, and its result or exception is that of the last. */
    protected abstract Object run(Object value);

    /** Runs it until it yields or ends, and returns the value that it gives. Its `yield` returns this value. */
    public final Object resume(Object value) {
        return resumeThread(value, null);
    }

    /** As resume, but its `yield` throws. One that has not started ends with the exception. */
    public final Object resumeThrowing(Throwable exception) {
        if (exception == null) throw new NullPointerException();
        return resumeThread(null, exception);
    }

    /** Suspends the innermost running coroutine, whose `resume` returns the value. */
    public static Object yield(Object value) {
        return CoroutineThread.suspend(null, value);
    }

    /** As yield, from this coroutine or any that runs inside it. Those stop and go on together with it. */
    public final Object suspend(Object value) {
        return CoroutineThread.suspend(this, value);
    }

    /** The innermost running coroutine, or null. */
    public static Coroutine current() {
        return CoroutineThread.currentCoroutine();
    }

    public final boolean isDone() {
        return state == DONE;
    }

    /** A copy would resume the same frames twice. */
    @Override
    protected final Object clone() throws CloneNotSupportedException {
        throw new CloneNotSupportedException("A coroutine cannot be copied");
    }

    private Object resumeThread(Object value, Throwable exception) {
        synchronized (this) {
            if (thread == null) thread = new CoroutineThread(this);
        }
        try {
            return ((CoroutineThread) thread).resume(value, exception);
        } finally {
            if (((CoroutineThread) thread).hasEnded()) state = DONE;
        }
    }
}
