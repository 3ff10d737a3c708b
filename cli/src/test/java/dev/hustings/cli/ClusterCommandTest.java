package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.cluster.node.Jvm;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void runsOnAWorkerThatIsAlreadyRunning() {
        try (Jvm worker = Jvm.start(Hustings.class, List.of("-XX:TieredStopAtLevel=1"), List.of(), "worker")) {
            String line = worker.readLine().orElseThrow();
            assertThat(line).startsWith("listening on 127.0.0.1:");

            int status = run("--members " + line.substring("listening on ".length()) + " --json");

            assertThat(status).as("%s", err).isZero();
            assertThat(out.toString()).containsPattern("\"outcome\" ?: ?\"completed\"");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--nodes 0 | --nodes must be at least 1",
                "--nodes 1000 | at most 64",
                "--nodes 2 --engine sim | are for --engine cluster",
                "--nodes 2 --members 127.0.0.1:1 | not both",
                "--members nonsense | HOST:PORT",
                "--listen 127.0.0.1:0 | goes with --members",
                "--engine cluster --scheduler fifo | is for the simulator",
                "--engine cluster --dead 0-2 | has no link 0-2"
            })
    void badOptionsAreRefusedBeforeAnyNodeStarts(String options, String refusal) {
        assertThat(run(options)).isEqualTo(2);
        assertThat(err.toString()).contains(refusal).hasLineCount(1);
    }

    @Test
    void otherEnginesNeverLoadTheCluster() {
        try (Jvm command = Jvm.start(
                Hustings.class,
                List.of("-XX:TieredStopAtLevel=1", "-Xlog:class+load"),
                List.of(),
                "run r1 --topology ring:4 --engine sim".split(" "))) {
            List<String> lines = Stream.generate(command::readLine)
                    .takeWhile(Optional::isPresent)
                    .map(Optional::orElseThrow)
                    .toList();

            assertThat(lines)
                    .anyMatch(line -> line.contains(" dev.hustings.cli.ClusterOptions "))
                    .noneMatch(line ->
                            line.matches(".* (dev\\.hustings\\.cluster|org\\.apache\\.pekko\\.(cluster|remote))\\..*"));
        }
    }

    private int run(String options) {
        String[] words = ("run r1 --topology ring:8 " + options).split(" ");
        return Hustings.execute(new PrintWriter(out), new PrintWriter(err), words);
    }
}
