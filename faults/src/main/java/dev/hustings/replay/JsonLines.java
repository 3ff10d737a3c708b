package dev.hustings.replay;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.hustings.engine.HeapRoom;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cursor over lines of JSON, which refuses a value of the wrong form by its key. A key that is null counts as absent. */
final class JsonLines {
    /** Reads the value at the cursor. */
    interface Value<T> {
        T read() throws IOException;
    }

    private static final long MOST_ITEMS = HeapRoom.howMany(48);

    private final JsonParser json;
    private String key = "";
    private int line = 1;

    JsonLines(InputStream bytes) throws IOException {
        json = TraceFormat.JSON.createParser(bytes);
    }

    /** The number of the line that was begun last. */
    int line() {
        return line;
    }

    /** Enters the next line's object, if there is one. */
    boolean nextLine() throws IOException {
        try {
            if (json.nextToken() == null) {
                return false;
            }
        } catch (JsonProcessingException e) {
            line = json.currentLocation().getLineNr();
            throw e;
        }
        line = json.currentTokenLocation().getLineNr();
        if (!json.isExpectedStartObjectToken()) {
            throw new BadInputException("each line of a trace is a JSON object, and this one is not");
        }
        return true;
    }

    /** Moves to the value of the object's next key, if there is one. */
    boolean nextKey() throws IOException {
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            key = name;
            if (json.nextToken() != JsonToken.VALUE_NULL) {
                return true;
            }
        }
        return false;
    }

    String key() {
        return key;
    }

    void enterObject() {
        require(json.isExpectedStartObjectToken());
    }

    void skip() throws IOException {
        json.skipChildren();
    }

    String text() throws IOException {
        require(json.currentToken().isScalarValue() && !json.hasToken(JsonToken.VALUE_NULL));
        return json.getText();
    }

    long number() throws IOException {
        if (json.isExpectedNumberIntToken() && json.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            return json.getLongValue();
        }
        // Some tools write a whole number back as 7.0, or as text.
        try {
            return Long.parseLong(text().replaceFirst("\\.0+$", ""));
        } catch (NumberFormatException e) {
            throw wrongForm();
        }
    }

    int integer() throws IOException {
        long number = number();
        require(number == (int) number);
        return (int) number;
    }

    boolean flag() throws IOException {
        require(json.currentToken().isBoolean());
        return json.getBooleanValue();
    }

    <T> List<T> list(Value<T> item) throws IOException {
        require(json.isExpectedStartArrayToken());
        List<T> items = new ArrayList<>(2);
        while (json.nextToken() != JsonToken.END_ARRAY) {
            items.add(item.read());
            if (items.size() > MOST_ITEMS) {
                throw HeapRoom.refusal("a list of over " + Text.counted(MOST_ITEMS, "item"));
            }
        }
        return items;
    }

    Map<String, String> textsByKey() throws IOException {
        enterObject();
        Map<String, String> texts = new LinkedHashMap<>();
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            json.nextToken();
            texts.put(name, text());
        }
        return texts;
    }

    BadInputException unknownKey() {
        return new BadInputException("unknown key " + Text.quoted(key));
    }

    static <T> T required(String key, @Nullable T value) {
        if (value == null) {
            throw new BadInputException("the key '" + key + "' is missing");
        }
        return value;
    }

    private void require(boolean form) {
        if (!form) {
            throw wrongForm();
        }
    }

    private BadInputException wrongForm() {
        return new BadInputException("the value of " + Text.quoted(key) + " has the wrong form");
    }
}
