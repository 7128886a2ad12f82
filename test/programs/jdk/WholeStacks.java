import java.lang.management.*;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;

/** A ThreadInfo has every frame, beyond the limit of a throwable's trace, and says which frame has locked what. */
public class WholeStacks {
    static void descend(int depth, CountDownLatch gate) throws InterruptedException {
        if (depth == 0) gate.await();
        else if (depth != 1500) descend(depth - 1, gate);
        else synchronized (gate) { descend(depth - 1, gate); }
    }

    public static void main(String[] args) throws Exception {
        CountDownLatch gate = new CountDownLatch(1);
        Thread deep = new Thread(() -> {
            try {
                descend(2000, gate);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        });
        deep.start();
        while (deep.getState() != Thread.State.WAITING) Thread.sleep(1);
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(new long[] {deep.getId()}, true, true)[0];
        System.out.println(Arrays.stream(info.getStackTrace()).filter(frame -> frame.getMethodName().equals("descend")).count());
        for (MonitorInfo lock : info.getLockedMonitors())
            System.out.println(lock.getClassName() + " " + lock.getLockedStackDepth() + " " + lock.getLockedStackFrame());
        gate.countDown();
    }
}
