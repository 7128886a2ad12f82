// -Xlog:gc and its kin, in the layout that tools read.
// RUN: rm -rf %t && %javac -d %t %s
// DEFINE: %{run} = %hunch run -Xmn2m -cp %t
//
// RUN: %{run} -Xlog:gc GcLog | FileCheck %s --check-prefix=BRIEF
// BRIEF: {{^}}[{{[0-9]+\.[0-9]+}}s][info][gc] Using
// BRIEF-NEXT: [info][gc] GC(0) Pause Young (Allocation Failure) {{[0-9]+}}M->{{[0-9]+}}M({{[0-9]+}}M) {{[0-9.]+}}ms
// BRIEF: Pause Full (System.gc())
//
// RUN: %{run} '-Xlog:gc*:file=%t/a b-%%p.log:time,level,tags' -XX:ParallelGCThreads=5 GcLog | count 0
// RUN: cat %t/a*.log | FileCheck %s --check-prefix=FULL
// FULL: {{^}}[{{[-0-9]+T[0-9:.]+[-+][0-9]+}}][info][gc{{ *}}] Using
// FULL: Parallel Workers: 5
// FULL: [gc,start{{ *}}] GC(0) Pause Young
// FULL: [gc,heap{{ *}}] GC(0) {{.*}}Eden:
// FULL: [gc,metaspace{{ *}}] GC(0) Metaspace:
// FULL: [gc,cpu{{ *}}] GC(0) User=
// FULL: [gc,heap,exit{{ *}}] Heap
// RUN: %{run} -XX:+PrintGCDetails GcLog | grep -q 'gc,heap,exit'
//
// RUN: %{run} -Xloggc:%t/old.log GcLog | count 0
// RUN: FileCheck %s --check-prefix=BRIEF < %t/old.log
// A second run moves the first one's log aside.
// RUN: cp %t/old.log %t/first && %{run} -Xloggc:%t/old.log GcLog && cmp %t/first %t/old.log.0
//
// RUN: mkdir %t/logs && %{run} '-Xlog:gc*:%t/logs/gc.log::filecount=3,filesize=2k' GcLog
// RUN: ls %t/logs | FileCheck %s --check-prefix=ROTATED --match-full-lines
// RUN: ls %t/logs | count 4
// RUN: find %t/logs -type f -size +3k | count 0
// ROTATED: gc.log
// ROTATED-NEXT: gc.log.0
// ROTATED-NEXT: gc.log.1
// ROTATED-NEXT: gc.log.2
//
// RUN: %expect-exit 1 %{run} -Xlog:gc:file=%t/absent/gc.log GcLog 2>&1 | grep absent/gc.log
// RUN: %expect-exit 1 %{run} -Xlog:gc:%t/gc.log::filecount=many GcLog 2>&1 | grep filecount
public class GcLog {
    static Object sink;

    public static void main(String[] args) {
        for (int i = 0; i < 50_000; i++) sink = new byte[1000];
        System.gc();
    }
}
