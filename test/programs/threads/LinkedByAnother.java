// A thread runs a call that another has just linked, having taken no lock since. In the library's VarHandle guards that
// call directly follows another, so the interpreter reaches it from machine code.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public class LinkedByAnother {
    static final VarHandle TOTAL = findTotal();
    static volatile int turn;
    double total;

    static VarHandle findTotal() {
        try {
            return MethodHandles.lookup().findVarHandle(LinkedByAnother.class, "total", double.class);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    static void awaitTurn(int mine) {
        try {
            do Thread.sleep(20);
            while (turn != mine);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    void add(double amount) { double before = (double) TOTAL.getAndAdd(this, amount); }

    public static void main(String[] args) throws InterruptedException {
        LinkedByAnother shared = new LinkedByAnother();
        awaitTurn(0);
        Thread second = new Thread(() -> {
            awaitTurn(1);
            shared.add(2);
            turn = 2;
        });
        second.start();
        awaitTurn(0);
        shared.add(0.5);
        turn = 1;
        awaitTurn(2);
        second.join();
        System.out.println(shared.total);
    }
}
