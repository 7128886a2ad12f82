// The JDK's tools find a running VM and attach to it. The program runs them on itself.
//
// RUN: %build-with-agent
// RUN: %hunch run -Dplanted=value -XX:MaxInlineLevel=7 -XX:+EnableDynamicAgentLoading -cp %t Attaching %jdk %t \
// RUN:   jps jstack 'jcmd Thread.print' 'jcmd VM.flags' 'jcmd VM.system_properties' 'jcmd GC.class_histogram' \
// RUN:   'jcmd GC.run' 'jcmd VM.version' 'jcmd JFR.start' 'jinfo -flag MaxInlineLevel' 'jmap -histo:live' agent \
// RUN:   | FileCheck %s
//
// CHECK-LABEL: $ jps
// CHECK: SELF Attaching
// CHECK-LABEL: $ jstack
// CHECK: "first"
// CHECK-NEXT: java.lang.Thread.State: BLOCKED (on object monitor)
// CHECK-NEXT: at Attaching.cross(Attaching.java:
// CHECK-NEXT: - waiting to lock <0x{{[0-9a-f]+}}> (a java.lang.StringBuilder)
// CHECK-NEXT: - locked <0x{{[0-9a-f]+}}> (a java.lang.Object)
// CHECK: Found one Java-level deadlock:
// CHECK: Found 1 deadlock.
// CHECK-LABEL: $ jcmd Thread.print
// CHECK: Found 1 deadlock.
// CHECK-LABEL: $ jcmd VM.flags
// CHECK: -XX:MaxInlineLevel=7
// CHECK-LABEL: $ jcmd VM.system_properties
// CHECK: planted=value
// CHECK-LABEL: $ jcmd GC.class_histogram
// CHECK: {{ 1234 +[0-9]+ +Attaching\$Planted}}
// CHECK-LABEL: $ jcmd GC.run
// CHECK: collected
// CHECK-LABEL: $ jcmd VM.version
// CHECK: Hunch
// CHECK-LABEL: $ jcmd JFR.start
// CHECK: not support the diagnostic command JFR.start
// CHECK-LABEL: $ jinfo
// CHECK: -XX:MaxInlineLevel=7
// CHECK-LABEL: $ jmap
// CHECK: {{ 1234 +[0-9]+ +Attaching\$Planted}}
// CHECK-LABEL: $ agent
// CHECK: late, after
//
// RUN: %hunch run -XX:+StartAttachListener -XX:-EnableDynamicAgentLoading -XX:-UsePerfData -cp %t Attaching %jdk %t \
// RUN:   jps agent | FileCheck %s --check-prefix=CLOSED
// CLOSED-NOT: SELF Attaching
// CLOSED: EnableDynamicAgentLoading
// CLOSED: null, befor
//
// RUN: %hunch run -XX:+PerfDisableSharedMem -cp %t Attaching %jdk %t jps | not grep SELF
// RUN: %hunch run -XX:+DisableAttachMechanism -cp %t Attaching %jdk %t jstack | FileCheck %s --check-prefix=OFF
// OFF: does not support the attach mechanism
import java.lang.ref.WeakReference;
import java.util.*;
import java.util.concurrent.CountDownLatch;

public class Attaching {
    static class Planted { static String text() { return "befor"; } }

    static final List<Planted> PLANTED = new ArrayList<>();
    static final CountDownLatch BOTH = new CountDownLatch(2);
    static final String PID = Long.toString(ProcessHandle.current().pid());

    static void cross(Object mine, Object theirs) {
        synchronized (mine) {
            for (BOTH.countDown(); BOTH.getCount() > 0; ) Thread.yield();
            synchronized (theirs) {
                throw new AssertionError();
            }
        }
    }

    static void deadlock() {
        Object a = new Object(), b = new StringBuilder();
        Thread[] threads = {new Thread(() -> cross(a, b), "first"), new Thread(() -> cross(b, a), "second")};
        for (Thread thread : threads) {
            thread.setDaemon(true);
            thread.start();
        }
        for (Thread thread : threads)
            while (thread.getState() != Thread.State.BLOCKED) Thread.yield();
    }

    static void runTool(String jdk, String... words) throws Exception {
        List<String> command = new ArrayList<>(List.of(words));
        if (!words[0].equals("jps")) command.add(words[0].equals("jcmd") ? 1 : words.length, PID);
        command.set(0, jdk + "/bin/" + words[0]);
        Process tool = new ProcessBuilder(command).redirectErrorStream(true).start();
        System.out.println(new String(tool.getInputStream().readAllBytes()).replaceAll("(?m)^" + PID + "\\b", "SELF"));
        tool.waitFor();
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 1234; i++) PLANTED.add(new Planted());
        deadlock();
        for (String line : Arrays.copyOfRange(args, 2, args.length)) {
            System.out.println("$ " + line);
            WeakReference<Object> weak = new WeakReference<>(new Object());
            if (line.equals("agent")) {
                runTool(args[0], "jcmd", "JVMTI.agent_load", '"' + args[1] + "/agent.jar\"", "late");
                if (Agent.instrumentation != null) Agent.redefine(Planted.class, "befor", "after");
                System.out.println(Agent.options + ", " + Planted.text());
            } else {
                runTool(args[0], line.split(" "));
            }
            if (weak.get() == null) System.out.println("collected");
        }
    }
}
