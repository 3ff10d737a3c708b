package dev.hustings.cli.history;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.hustings.files.UserFiles;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Checks the form of a history file, and hands what it says to a {@link Transcript}. */
final class HistoryReader {
    private static final int LONGEST_NAME = 50_000;

    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(LONGEST_NAME)
                    .maxNameLength(LONGEST_NAME)
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .build();
    private static final String EVENT = "an event such as [\"vchg\", \"v1\"]";

    private final JsonParser parser;
    private final Transcript transcript = new Transcript();
    private boolean finished = true;

    private HistoryReader(JsonParser parser) {
        this.parser = parser;
    }

    static HistoryFile read(Path file) {
        try (JsonParser parser = JSON.createParser(Files.newInputStream(file))) {
            var reader = new HistoryReader(parser);
            reader.readDocument();
            return reader.transcript.toFile(reader.finished);
        } catch (BadInputException e) {
            throw e.at(file.toString());
        } catch (IOException e) {
            throw UserFiles.refusal(file, e);
        }
    }

    private void readDocument() throws IOException {
        Set<String> missing = new TreeSet<>(List.of("views", "events"));
        try {
            parser.nextToken();
            expect(JsonToken.START_OBJECT, "an object with \"views\" and \"events\"");
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String key = parser.currentName();
                missing.remove(key);
                parser.nextToken();
                readSection(key);
            }
            if (parser.nextToken() != null) {
                throw new BadInputException("there is more after the history; a file holds one");
            }
        } catch (JsonEOFException e) {
            throw new BadInputException("the file ends before the history does", e).at(line(parser.currentLocation()));
        } catch (StreamConstraintsException e) {
            throw new BadInputException(
                            "a value is too long or too deeply nested; a name may have "
                                    + Text.counted(LONGEST_NAME, "character"),
                            e)
                    .at(line(parser.currentLocation()));
        } catch (JsonProcessingException e) {
            String why = e.getOriginalMessage().replaceFirst(" \\(for \\w+ starting at .*|: enable .*", "");
            JsonLocation place = Objects.requireNonNullElse(e.getLocation(), parser.currentLocation());
            throw new BadInputException("this is not valid JSON: " + why, e).at(line(place));
        } catch (BadInputException e) {
            throw e.at(line(parser.currentTokenLocation()));
        }
        if (!missing.isEmpty()) {
            throw new BadInputException("a history needs the key \"" + String.join("\" and the key \"", missing) + '"');
        }
    }

    private void readSection(String key) throws IOException {
        switch (key) {
            case "version" -> {
                if (parser.getValueAsDouble() != HistoryFile.VERSION) {
                    throw new BadInputException("this history has format version " + Text.quoted(parser.getText())
                            + ", and this Hustings reads version " + HistoryFile.VERSION);
                }
            }
            case "finished" -> {
                finished = parser.currentToken() == JsonToken.VALUE_TRUE;
                expect(finished ? JsonToken.VALUE_TRUE : JsonToken.VALUE_FALSE, "true or false");
            }
            case "views" -> readViews();
            case "events" -> readEvents();
            // Other systems are free to add their own notes.
            default -> parser.skipChildren();
        }
    }

    private void readViews() throws IOException {
        expect(JsonToken.START_OBJECT, "an object from each view's name to its members");
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String view = parser.currentName();
            parser.nextToken();
            expect(JsonToken.START_ARRAY, "a list of the members of " + Text.quoted(view));
            Set<String> members = new LinkedHashSet<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                if (!members.add(name("process"))) {
                    throw new BadInputException(
                            "view " + Text.quoted(view) + " names " + Text.quoted(parser.getText()) + " twice");
                }
            }
            transcript.define(view, members);
        }
    }

    private void readEvents() throws IOException {
        expect(JsonToken.START_OBJECT, "an object from each process's name to its events");
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String process = parser.currentName();
            parser.nextToken();
            expect(JsonToken.START_ARRAY, "a list of the events of " + Text.quoted(process));
            transcript.begin(process);
            for (long index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
                try {
                    readEvent();
                } catch (BadInputException e) {
                    throw e.at(Transcript.place(process, index));
                }
            }
        }
    }

    private void readEvent() throws IOException {
        expect(JsonToken.START_ARRAY, EVENT);
        parser.nextToken();
        expect(JsonToken.VALUE_STRING, EVENT);
        EventKind kind = EventKind.named(parser.getText());
        String subject = "";
        if (!kind.subject.isEmpty()) {
            parser.nextToken();
            subject = name(kind.subject);
        }
        transcript.add(kind, subject);
        parser.nextToken();
        expect(JsonToken.END_ARRAY, "the end of the event");
    }

    private String name(String what) throws IOException {
        if (parser.currentToken() != JsonToken.VALUE_STRING && parser.currentToken() != JsonToken.VALUE_NUMBER_INT) {
            throw unexpected("the name of a " + what);
        }
        return parser.getText();
    }

    private void expect(JsonToken token, String what) throws IOException {
        if (parser.currentToken() != token) {
            throw unexpected(what);
        }
    }

    private BadInputException unexpected(String what) throws IOException {
        String found = parser.currentToken() == null ? "an empty file" : Text.quoted(parser.getText());
        return new BadInputException("expected " + what + ", but found " + found);
    }

    private static String line(JsonLocation location) {
        return "line " + location.getLineNr() + ", column " + Math.max(1, location.getColumnNr());
    }
}
