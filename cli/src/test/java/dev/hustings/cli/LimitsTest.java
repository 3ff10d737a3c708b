package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Input past each limit of the command is refused with one line, before it can fill a small heap. */
class LimitsTest {
    /** A command, and after the bar what its refusal says. */
    private static final List<String[]> CASES =
            """
            run dg --topology ring:500000001 | at most 500,000,000
            run m1 --topology mesh:30000 | at most 22,360
            run ghs --topology complete:1000001 | at most 1,000,000
            run dg --topology ring:100000 | MB on actors
            run dg --topology ring:400000000 --engine sim | MB in the simulator
            run --topology ring:400000000 | MB in the simulator
            run r1 --topology ring:400000000 --faults random | MB in the simulator
            fuzz dg --topology ring:400000000 | MB in the simulator
            run ghs --topology graph:5000001:0-1 | at most 5,000,000
            run ghs --topology graph:5000000:0-1 | no room for a graph
            run chordal --topology complete:5000 --dead random:10000001 | at most 10,000,000
            run chordal --topology complete:5000 --dead random:9000000 | no room for 9,000,000 random links
            run chordal --topology complete:10001 --fault suspect=all | at most 50,000,000 links
            run dg --topology ring:8 --fault 'hold = 1-2, for = 366d' | from zero to a year
            run dg --topology ring:8 --fault 'lose = all, rate = 1e99999999%' | a share from 0 to 1
            run dg --topology ring:8 --max-time 36501d | 100 years
            run dg --topology ring:8 --scheduler latency:2d:0:0 | from zero to a day
            run consensus --topology complete:3 --set tick=366d | from zero to a year
            run r1 --topology ring:8 --set upper=2147483648 | at most 2,147,483,647
            check dg --topology ring:257 | at most 256
            check dg --topology ring:3 --max-states 2000000001 | at most 2,000,000,000
            sweep dg --sizes 1..2000000000:1 | more than 10,000 numbers
            sweep dg dgs --sizes 1..6000:1 | at most 10,000
            sweep dg --sizes 8,9,10 --threads 4097 | at most 4,096
            sweep dg --sizes 8,9,400000000 | MB in the simulator
            run consensus --topology complete:10001 | at most 10,000
            run views-strong --topology complete:1001 | at most 1,000
            run total-order --topology complete:1001 | at most 1,000
            run total-order --topology complete:3 --set max-payload=67108865 | at most 67,108,864
            run total-order --topology complete:3 --set size=65537 | larger than max-payload
            run renaming --topology complete:10001 | at most 10,000
            run extended-bg --topology complete:10000 --set t=10 | at most 100,000
            run renaming --topology complete:3 --set replicas=100 | at most 99
            run m1 --topology mesh:4 --set t=2000000000 --force | at most 32
            run r1 --topology ring:100 --nodes 65 | at most 64
            run leadership --topology complete:33 | at most 32
            run leadership --topology complete:3 --set elections=1001 | at most 1,000
            run leadership --topology complete:3 --set lease=2h | hour
            run 17MB.conf | over the limit of 16 MB
            run 1MB.conf | kB of such a file
            run deep.conf | nested too deeply
            run word.conf | unknown algorithm
            run ghs --topology 257MB.csv | over the limit of 256 MB
            run ghs --topology 17MB.csv | kB of such a file
            run ghs --topology line.csv | may have 100,000 characters
            run ghs --topology deep.dot | nested more than 100 deep
            run ghs --topology deep.gml | nested more than 100 deep
            run ghs --topology long.dot | no room for DOT
            run ghs --topology product.dot | no room for a graph
            replay text.jsonl | too long
            replay list.jsonl | no room for a list
            audit name.json | may have 50,000 characters
            audit long.json | no room for a history
            """.lines().map(line -> line.split(" \\| ")).toList();

    @TempDir
    Path folder;

    /** The JVM with the small heap. It fails if any case does. */
    public static void main(String[] unused) {
        assertAll(CASES.stream().map(each -> () -> Invocation.of(each[0]).assertRefused(each[1])));
    }

    @Test
    @Timeout(300)
    void inputPastEachLimitIsRefusedUnderASmallHeap() throws IOException, InterruptedException {
        writeFiles();
        Path log = folder.resolve("log.txt");
        Process small = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx64m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        LimitsTest.class.getName())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(small.waitFor()).as(Files.readString(log)).isZero();
        } finally {
            small.destroyForcibly();
        }
    }

    private void writeFiles() throws IOException {
        for (String name : List.of("17MB.conf", "1MB.conf", "257MB.csv", "17MB.csv")) {
            try (var hollow = new RandomAccessFile(folder.resolve(name).toFile(), "rw")) {
                hollow.setLength(Long.parseLong(name.replaceFirst("MB.*", "")) << 20);
            }
        }
        write("deep.conf", "faults = " + "[".repeat(100_000));
        write("word.conf", "algorithm = " + "x".repeat(500_000));
        write("line.csv", "1,".repeat(2_000_000));
        write("deep.dot", "graph " + "{".repeat(101));
        write("deep.gml", "graph [" + " a [".repeat(100));
        write("long.dot", "graph {" + "1 -- 2\n".repeat(200_000) + "}");
        String nodes = numbered("%d ", 2000);
        write("product.dot", "graph { {" + nodes + "} -- {" + nodes + "} }");
        write("text.jsonl", "{\"ids\":\"" + "1".repeat(5_000_000));
        write("list.jsonl", "{\"dead\":[" + "{},".repeat(2_000_000));
        write("name.json", "{\"views\":{\"v\":[\"" + "p".repeat(100_000));
        write("long.json", "{\"events\":{\"p\":[" + numbered("[\"dlvr\",%d],", 400_000));
    }

    private static String numbered(String form, int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> form.replace("%d", Integer.toString(number)))
                .collect(Collectors.joining());
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }
}
