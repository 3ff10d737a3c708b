package dev.hustings.replay;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Registry;
import dev.hustings.engine.Observer;
import dev.hustings.files.UserFiles;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Result;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Replays trace files, as a stream. A file names its algorithm, which is looked up in a registry; it never names a
 * class. Whatever is wrong with a file is refused with its name and line.
 */
public final class TraceReader {
    private final JsonMapper mapper = TraceFormat.newMapper();
    private final JsonParser json;
    private int line = 1;

    private TraceReader(InputStream bytes) throws IOException {
        json = mapper.createParser(bytes);
    }

    public static Outcome<?> replay(Path file, Registry registry) {
        return replay(file, registry, Observer.NONE);
    }

    public static Outcome<?> replay(Path file, Registry registry, Observer observer) {
        return read(file, reader -> {
            TraceFormat.Header header = reader.header();
            return reader.replay(
                    header, registry.find(TraceFormat.required("algorithm", header.algorithm())), observer);
        });
    }

    /** Replays a trace that must be of this algorithm. */
    public static <R extends Result> Outcome<R> replay(Path file, Algorithm<R> algorithm) {
        return read(file, reader -> {
            TraceFormat.Header header = reader.header();
            if (!algorithm.name().equals(header.algorithm())) {
                throw new BadInputException(
                        "this is a trace of " + header.algorithm() + ", not of " + algorithm.name());
            }
            return reader.replay(header, algorithm, Observer.NONE);
        });
    }

    private interface Reading<T> {
        T from(TraceReader reader) throws IOException;
    }

    private static <T> T read(Path file, Reading<T> reading) {
        try (InputStream bytes = Files.newInputStream(file)) {
            var reader = new TraceReader(bytes);
            try {
                return reading.from(reader);
            } catch (BadInputException e) {
                throw e.at(file + ":" + reader.line);
            } catch (JsonProcessingException e) {
                throw new BadInputException(explain(e), e).at(file + ":" + reader.line);
            }
        } catch (IOException e) {
            throw UserFiles.refusal(file, e);
        }
    }

    private static String explain(JsonProcessingException problem) {
        if (problem instanceof UnrecognizedPropertyException unknown) {
            return "unknown key " + Text.quoted(unknown.getPropertyName());
        }
        if (problem instanceof JsonMappingException misfit && !misfit.getPath().isEmpty()) {
            return "the value of '" + misfit.getPath().get(0).getFieldName() + "' has the wrong form";
        }
        boolean cutShort = problem instanceof JsonEOFException
                || problem.getOriginalMessage().contains("end-of-input");
        return cutShort
                ? "the trace is cut short in the middle of a line"
                : "this is not a line of JSON, so the file is damaged or is not a trace";
    }

    private TraceFormat.Header header() throws IOException {
        JsonNode node = nextLine();
        if (node == null || !TraceFormat.NAME.equals(node.path("format").asText())) {
            throw new BadInputException(node == null ? "the file is empty" : "this is not a Hustings trace");
        }
        if (node.path("version").asInt() != TraceFormat.VERSION) {
            throw new BadInputException("this trace has format version " + node.path("version")
                    + ", but this Hustings reads version " + TraceFormat.VERSION);
        }
        return mapper.treeToValue(node, TraceFormat.Header.class);
    }

    private <R extends Result> Outcome<R> replay(TraceFormat.Header header, Algorithm<R> algorithm, Observer observer)
            throws IOException {
        var replayer = new Replayer<>(header.setUp(algorithm), observer);
        for (JsonNode node = nextLine(); node != null; node = nextLine()) {
            if (node.has("end")) {
                TraceFormat.End end = mapper.treeToValue(node, TraceFormat.End.class);
                if (end.steps() != replayer.steps()) {
                    throw new BadInputException(
                            "the trace should have " + end.steps() + " steps, but has " + replayer.steps());
                }
                if (nextLine() != null) {
                    throw new BadInputException("there is more after the trace's last line");
                }
                return replayer.finish(end.toEnding());
            }
            replayer.play(
                    node.has("fault")
                            ? mapper.treeToValue(node, TraceFormat.Fault.class).toEntry()
                            : mapper.treeToValue(node, TraceFormat.Step.class).toEntry());
        }
        throw new BadInputException(
                "the trace is cut short after step " + replayer.steps() + ": its end line is missing");
    }

    private @Nullable JsonNode nextLine() throws IOException {
        try {
            if (json.nextToken() == null) {
                return null;
            }
        } catch (JsonProcessingException e) {
            line = json.currentLocation().getLineNr();
            throw e;
        }
        line = json.currentTokenLocation().getLineNr();
        if (!json.isExpectedStartObjectToken()) {
            throw new BadInputException("each line of a trace is a JSON object, and this one is not");
        }
        return mapper.readTree(json);
    }
}
