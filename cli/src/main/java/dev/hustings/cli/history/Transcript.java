package dev.hustings.cli.history;

import static java.util.Objects.requireNonNull;

import dev.hustings.engine.HeapRoom;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.views.history.GroupHistory;
import dev.hustings.views.history.GroupHistory.Timeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The contents of a history file, held until all of it is read: a file may give a delivery before its multicast, and an
 * installation before its view.
 */
final class Transcript {
    private static final long HEAP_BYTES_A_NAME = 200;
    private static final long HEAP_BYTES_AN_EVENT = 16;
    private final Map<String, List<String>> members = new HashMap<>();
    private final Map<String, LongStream.Builder> events = new LinkedHashMap<>();
    private final Map<String, List<Name>> multicasts = new HashMap<>();
    private final Map<String, Name> messages = new HashMap<>();
    private final Map<String, Name> views = new HashMap<>();
    private final List<Name> names = new ArrayList<>();
    private final GroupHistory history = new GroupHistory(this::messageName);

    /** Stands as the sender of the messages that nobody multicasts. */
    private @Nullable String nobody;

    private String process = "";
    private LongStream.Builder current = LongStream.builder();
    private long count;

    /** A view or a message; of a message also its sender, and its place among that sender's. */
    private static final class Name {
        final String text;
        final int index;

        @Nullable
        Timeline sender;

        int number;

        Name(String text, int index) {
            this.text = text;
            this.index = index;
        }
    }

    static String place(String process, long index) {
        return "event " + (index + 1) + " of " + Text.quoted(process);
    }

    void define(String view, Set<String> named) {
        members.put(view, List.copyOf(named));
    }

    /** The events that follow are this process's. */
    void begin(String name) {
        process = name;
        current = LongStream.builder();
        events.put(name, current);
    }

    void add(EventKind kind, String subject) {
        Name name = (kind == EventKind.MCAST || kind == EventKind.DLVR ? messages : views)
                .computeIfAbsent(subject, this::newName);
        if (kind == EventKind.MCAST) {
            if (name.sender != null) {
                throw new BadInputException(Text.quoted(subject) + " was already multicast by "
                        + Text.quoted(name.sender.toString()) + "; give each message an id of its own");
            }
            attribute(name, process);
        }
        current.add(kind.pack(name.index));
        count++;
        HeapRoom.require(count * HEAP_BYTES_AN_EVENT, () -> "a history of over " + Text.counted(count, "event"));
    }

    HistoryFile toFile(boolean finished) {
        events.forEach((name, packed) -> {
            Timeline timeline = history.process(name);
            var each = packed.build().iterator();
            for (long index = 0; each.hasNext(); index++) {
                try {
                    replay(timeline, each.nextLong());
                } catch (BadInputException e) {
                    throw e.at(place(name, index));
                }
            }
        });
        return new HistoryFile(history, finished, events.size(), count);
    }

    private void replay(Timeline timeline, long event) {
        Name name = names.get((int) EventKind.subjectOf(event));
        switch (EventKind.of(event)) {
            case VCHG -> timeline.install(name.text, () -> membersOf(name.text));
            case MCAST -> timeline.multicast();
            case DLVR -> {
                Timeline sender = name.sender == null ? attribute(name, nobody()) : name.sender;
                timeline.deliver(sender, name.number);
            }
            case CRASH -> timeline.crash();
            case LEAVE -> timeline.leave();
        }
    }

    private List<String> membersOf(String view) {
        List<String> named = members.get(view);
        if (named == null) {
            throw new BadInputException("view " + Text.quoted(view) + " is not listed under \"views\"");
        }
        return named;
    }

    private Name newName(String text) {
        var name = new Name(text, names.size());
        names.add(name);
        HeapRoom.require(
                names.size() * HEAP_BYTES_A_NAME,
                () -> "a history of over " + Text.grouped(names.size()) + " messages and views");
        return name;
    }

    private Timeline attribute(Name message, String sender) {
        List<Name> sent = multicasts.computeIfAbsent(sender, unused -> new ArrayList<>());
        sent.add(message);
        message.number = sent.size();
        message.sender = history.process(sender);
        return message.sender;
    }

    private String nobody() {
        while (nobody == null || events.containsKey(nobody)) {
            nobody = nobody == null ? "nobody" : nobody + "'";
        }
        return nobody;
    }

    private String messageName(String sender, long number) {
        return requireNonNull(multicasts.get(sender)).get((int) number - 1).text;
    }
}
