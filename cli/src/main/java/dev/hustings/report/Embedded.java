package dev.hustings.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.nio.charset.StandardCharsets;

/** JSON that can stand inside a script element, whatever its strings hold. */
final class Embedded {
    private static final JsonMapper MAPPER = new JsonMapper();

    private Embedded() {}

    static String json(Object value) {
        try {
            // Without a "<", nothing can close the element or open a comment.
            return MAPPER.writeValueAsString(value).replace("<", "\\u003c");
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("cannot write the report's data", e);
        }
    }

    static int bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }

    /** The text, shortened to about this many characters. A character takes at most six bytes in a page. */
    static String cut(String text, int most) {
        if (text.length() <= most) {
            return text;
        }
        boolean splitsPair = most > 0 && Character.isHighSurrogate(text.charAt(most - 1));
        return text.substring(0, splitsPair ? most - 1 : most) + "…";
    }
}
