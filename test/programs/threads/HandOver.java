// What a thread wrote before a volatile store is seen by the thread that loads it, in compiled code on both sides.
// SOURCES: ../Inputs/Trace.java
// EXPECT: HandOver::produce reaches tier 4
// EXPECT: HandOver::consume reaches tier 4
public class HandOver {
    static class Message {
        final int checked;
        int plain;

        Message(int value) {
            checked = value;
        }
    }

    static volatile int published, taken;
    static Message slot;
    static final int COUNT = 1500;

    static void produce(int i) {
        Message message = new Message(i);
        message.plain = -i;
        slot = message;
        published = i;
    }

    static boolean consume(int i) {
        boolean whole = slot.checked == i && slot.plain == -i;
        taken = i;
        return whole;
    }

    static void await(boolean forReader, int i) {
        while ((forReader ? published : taken) != i) java.util.concurrent.locks.LockSupport.parkNanos(1000);
    }

    public static void main(String[] args) throws Exception {
        Thread writer = new Thread() {
            @Override
            public void run() {
                for (int i = 1; i <= COUNT; i++) {
                    produce(i);
                    await(false, i);
                }
            }
        };
        writer.start();
        int whole = 0;
        for (int i = 1; i <= COUNT; i++) {
            await(true, i);
            if (consume(i)) whole++;
        }
        writer.join();
        System.out.println(whole + " of " + COUNT + " whole");
    }
}
