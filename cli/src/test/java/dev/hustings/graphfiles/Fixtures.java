package dev.hustings.graphfiles;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.input.BadInputException;
import dev.hustings.topology.StoredGraph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;

/** Writes a text to a file and reads it as a topology. */
abstract class Fixtures {
    /** A triangle with a tail, as {@link #links} shows it. */
    static final String KITE = "0-1 0-2 1-2 2-3";

    @TempDir
    Path folder = Path.of("");

    StoredGraph read(String name, String text) throws IOException {
        return TopologyFiles.read(Files.writeString(folder.resolve(name), text));
    }

    void assertRefused(String name, String text, int line, String why) {
        assertThatThrownBy(() -> read(name, text))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(folder.resolve(name) + ":" + line + ": ")
                .hasMessageContaining(why);
    }

    static String links(StoredGraph graph) {
        return LongStream.range(0, graph.linkCount())
                .mapToObj(graph::link)
                .map(link -> graph.nodeId(link.from()) + "-" + graph.nodeId(graph.receiver(link)))
                .collect(joining(" "));
    }

    static List<String> labels(StoredGraph graph) {
        return IntStream.range(0, graph.size()).mapToObj(graph::label).toList();
    }
}
