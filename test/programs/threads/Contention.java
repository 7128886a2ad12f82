// Monitors exclude, and wait and notify lose no wake-up, while the lock objects move.
public class Contention {
    static final class Channel {
        private final int[] items = new int[4];
        private int head;
        private int size;

        synchronized void put(int item) throws InterruptedException {
            while (size == items.length) wait();
            items[(head + size++) % items.length] = item;
            notifyAll();
        }

        synchronized int take() throws InterruptedException {
            while (size == 0) wait(1);
            int item = items[head];
            head = (head + 1) % items.length;
            size--;
            notifyAll();
            return item;
        }
    }

    static final class Account { long balance; Object receipt; }

    static final int THREADS = 6;
    static final Channel channel = new Channel();
    static final Account[] accounts = {new Account(), new Account(), new Account()};

    static void transfer(int from, int to, int amount) {
        synchronized (accounts[Math.min(from, to)]) {
            synchronized (accounts[Math.max(from, to)]) {
                long balance = accounts[from].balance;
                accounts[from].receipt = new int[amount & 31];
                if (amount % 512 == 0) Thread.yield();
                accounts[from].balance = balance - amount;
                accounts[to].balance += amount;
            }
        }
    }

    static final class Worker extends Thread {
        final int id;
        long received;

        Worker(int id) { this.id = id; }

        public void run() {
            for (int i = 0; i < 20_000; i++) transfer((id + i) % 3, i * i % 3, i);
            try {
                for (int i = 0; i < 2_000; i++) {
                    if (id % 2 == 0) channel.put(i);
                    else received += channel.take();
                }
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Worker[] workers = new Worker[THREADS];
        for (int i = 0; i < THREADS; i++) (workers[i] = new Worker(i)).start();
        long received = 0;
        for (Worker worker : workers) {
            worker.join();
            received += worker.received;
        }
        System.out.println(received);
        for (Account account : accounts) System.out.println(account.balance);
    }
}
