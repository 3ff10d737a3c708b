package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One run of the command, in this JVM. */
record Invocation(int status, String out, String err) {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");

    /** Splits the line as a shell would, for single quotes; {@code more} are further arguments, such as paths. */
    static Invocation of(String line, Object... more) {
        Stream<String> words = WORD.matcher(line).results().map(word -> word.group(word.group(1) == null ? 2 : 1));
        var out = new StringWriter();
        var err = new StringWriter();
        int status = Hustings.execute(
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.concat(words, Stream.of(more).map(String::valueOf)).toArray(String[]::new));
        return new Invocation(status, out.toString(), err.toString());
    }

    JsonNode json() {
        try {
            return new JsonMapper().readTree(out);
        } catch (IOException e) {
            throw new AssertionError("not JSON: " + this, e);
        }
    }

    /** Bad input gets status 2, and one line that names the cause. */
    void assertRefused(String cause) {
        assertThat(status).as("%s", this).isEqualTo(2);
        assertThat(out).isEmpty();
        assertThat(err).hasLineCount(1).startsWith("hustings: ").contains(cause);
    }
}
