package dev.hustings.graphfiles;

import dev.hustings.engine.HeapRoom;
import dev.hustings.files.UserFiles;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.topology.GraphBuilder;
import dev.hustings.topology.StoredGraph;
import dev.hustings.topology.Topology;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Reads topologies from files. Every edge is a link in both directions, whatever the file says of direction. */
public final class TopologyFiles {
    /** The largest file that is read. */
    public static final int MOST_MEGABYTES = 256;

    /** What the text alone needs, while it is decoded and cleaned. */
    private static final int HEAP_BYTES_A_BYTE = 6;

    private static final Pattern SPEC = Pattern.compile("\\s*[A-Za-z_-]{2,}:.*");

    private TopologyFiles() {}

    /** A topology as users give one: a spec such as {@code ring:8}, or a file, which is looked for from {@code folder}. */
    public static Topology parse(String typed, Path folder) {
        if (typed.isBlank() || SPEC.matcher(typed).matches()) {
            return Topology.parse(typed, HeapRoom::requireForGraph);
        }
        try {
            Path file = folder.resolve(typed);
            return typed.contains(".") || typed.contains("/") || Files.exists(file)
                    ? read(file)
                    : Topology.parse(typed);
        } catch (InvalidPathException e) {
            throw new BadInputException(Text.quoted(typed) + " cannot be the name of a file", e);
        }
    }

    /** The graph in a UTF-8 file. Its format is known from how it begins, or failing that from its extension. */
    public static StoredGraph read(Path file) {
        var source = new Source(file.toString(), UserFiles.read(file, MOST_MEGABYTES, HEAP_BYTES_A_BYTE));
        if (source.text().isBlank()) {
            throw source.refusal(1, "the file is empty");
        }
        int binary = source.text().indexOf('\0');
        if (binary >= 0) {
            throw source.refusalAt(binary, "this is not UTF-8 text; save it as UTF-8");
        }
        GraphBuilder graph = Topology.graph(source.file()).within(HeapRoom::requireForGraph);
        Format format = Format.of(source);

        format.read(source, graph);
        if (graph.isEmpty()) {
            throw source.refusal(1, "read as " + format + ", the file has no nodes");
        }
        return graph.build();
    }
}
