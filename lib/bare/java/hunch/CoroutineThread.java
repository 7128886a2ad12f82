package hunch;

import java.util.concurrent.Semaphore;

/** Stands in for a coroutine on other JVMs. Of it and its resumer, one always waits for the other. */
final class CoroutineThread extends Thread {
    /** Holds a value or an exception on its way from one thread to another. */
    private static final class Mailbox {
        private final Semaphore isFull = new Semaphore(0);
        private Object value;
        private Throwable exception;

        void put(Object newValue, Throwable newException) {
            value = newValue;
            exception = newException;
            isFull.release();
        }

        @SuppressWarnings("unchecked") // The exception passes unchanged, checked or not.
        <T extends Throwable> Object take() throws T {
            isFull.acquireUninterruptibly();
            if (exception != null) throw (T) exception;
            return value;
        }
    }

    private static final String RUNNING = "The coroutine is running";
    private static final String ENCLOSED = "The coroutine waits inside a suspended one, and goes on with that";
    private static final String ENDED = "The coroutine has ended";

    private final Coroutine coroutine;
    private final Mailbox inbox = new Mailbox();
    private final Mailbox outbox = new Mailbox();
    /** Why it cannot be resumed, or null. */
    private volatile String refusal;
    private CoroutineThread outer;
    /** The thread that has suspended this one: itself, or one inside it. */
    private CoroutineThread innermost = this;

    CoroutineThread(Coroutine coroutine) {
        this.coroutine = coroutine;
        setDaemon(true);
        start();
    }

    static Coroutine currentCoroutine() {
        return running() == null ? null : running().coroutine;
    }

    static Object suspend(Coroutine coroutine, Object value) {
        CoroutineThread self = running();
        CoroutineThread target = self;
        while (coroutine != null && target != null && target.coroutine != coroutine) target = target.outer;
        if (target == null)
            throw new IllegalStateException(
                coroutine == null ? "No coroutine is running" : "The coroutine is not running on this thread");
        for (CoroutineThread each = self; each != target; each = each.outer) each.refusal = ENCLOSED;
        target.innermost = self;
        target.refusal = null;
        target.outbox.put(value, null);
        return self.inbox.<RuntimeException>take();
    }

    private static CoroutineThread running() {
        return currentThread() instanceof CoroutineThread ? (CoroutineThread) currentThread() : null;
    }

    boolean hasEnded() {
        return ENDED.equals(refusal);
    }

    Object resume(Object value, Throwable exception) {
        synchronized (this) {
            if (refusal != null) throw new IllegalStateException(refusal);
            refusal = RUNNING;
        }
        outer = running();
        for (CoroutineThread each = innermost; each != this; each = each.outer) each.refusal = RUNNING;
        innermost.inbox.put(value, exception);
        return outbox.<RuntimeException>take();
    }

    @Override
    public void run() {
        Object result = null;
        Throwable exception = null;
        try {
            result = coroutine.run(inbox.<RuntimeException>take());
        } catch (Throwable thrown) {
            exception = thrown;
        }
        refusal = ENDED;
        outbox.put(result, exception);
    }
}
