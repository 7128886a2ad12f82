// Compiled loops in other threads reach safepoints, see volatile writes, and stop trusting a broken assumption.
// STATS(tier4): compilations.osr >= 1
public class OtherThreads {
    static class Signal {
        boolean raised() {
            return false;
        }
    }

    static class RaisedSignal extends Signal {
        static {
            signal = new RaisedSignal();
        }

        @Override
        boolean raised() {
            return true;
        }
    }

    static volatile Signal signal = new Signal();
    static volatile int progress;
    static volatile boolean spinning;
    static int payload;

    static class Watcher extends Thread {
        @Override
        public void run() {
            int[] young = {42};
            for (int i = 0; !signal.raised(); i++) {
                progress = i & 0xfffffff;
            }
            System.out.println("the watcher saw " + payload + " and kept " + young[0]);
        }
    }

    // A loop with no call, no exit and no effect must neither be deleted nor block a collection.
    static class Spinner extends Thread {
        @Override
        public void run() {
            spinning = true;
            while (true) {}
        }
    }

    public static void main(String[] args) throws Exception {
        Thread watcher = new Watcher();
        watcher.start();
        while (progress < 200_000) {
            Thread.sleep(1);
        }
        System.gc();
        payload = 7;
        Class.forName("OtherThreads$RaisedSignal");
        watcher.join();

        Thread spinner = new Spinner();
        spinner.setDaemon(true);
        spinner.start();
        while (!spinning) {
            Thread.sleep(1);
        }
        for (int i = 0; i < 4; i++) {
            Thread.sleep(40);
            System.gc();
        }
        System.out.println("still spinning: " + spinner.isAlive());
    }
}
