// A pass that is disabled does not run at all, not even as a step of escape analysis.
//
// RUN: %build
// DEFINE: %{show} = %optimize '-XX:PrintIR=*::hot*'
// RUN: %{show} DisabledPasses dead | not grep "= mul"
// RUN: %{show} -XX:DisablePass=remove-dead-code DisabledPasses dead | grep "= mul"
//
// To remove the loop's allocation, escape analysis peels the first iteration and tidies the copy.
// RUN: %{show} DisabledPasses loop | not grep "= new"
// RUN: %{show} -XX:DisablePass=peel-loops DisabledPasses loop | grep "= new"
// RUN: %{show} -XX:DisablePass=number-values DisabledPasses loop | grep "= xor" | count 4
//
// RUN: %java -cp %t DisabledPasses loop > %t/expected
// RUN: %optimize '-XX:DisablePass=*' -XX:DisablePass=!replace-scalars -XX:DisablePass=!peel-loops DisabledPasses loop \
// RUN:   | diff %t/expected -
public class DisabledPasses {
    record Cell(int value) {}

    static int hotDead(int x) {
        int dead = x * 77;
        return new Cell(x).value() + 1;
    }

    static int hotLoop(Cell cell, int n) {
        for (int i = 0; i < n; i++) {
            cell = new Cell(cell.value() + (i ^ n) + (i ^ n));
        }
        return cell.value();
    }

    public static void main(String[] args) {
        int sum = 0;
        for (int i = 0; i < 2000; i++) {
            sum += args[0].equals("dead") ? hotDead(i) : hotLoop(new Cell(i), 3 + (i & 3));
        }
        System.out.println(sum);
    }
}
