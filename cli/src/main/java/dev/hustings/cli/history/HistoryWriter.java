package dev.hustings.cli.history;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import dev.hustings.algorithm.Algorithm;
import dev.hustings.engine.Observer;
import dev.hustings.files.UserFiles;
import dev.hustings.input.BadInputException;
import dev.hustings.outcome.Outcome;
import dev.hustings.views.AtomicCommit;
import dev.hustings.views.CommitResult;
import dev.hustings.views.GroupEvent;
import dev.hustings.views.GroupResult;
import dev.hustings.views.Member;
import dev.hustings.views.View;
import dev.hustings.views.ViewId;
import dev.hustings.views.ViewSynchrony;
import dev.hustings.views.history.GroupHistory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** Watches the run of a group, and writes its history when it ends. An event takes eight bytes until then. */
public final class HistoryWriter implements Observer {
    /** A message is its number, and its sender's place among the members in the bits below. */
    private static final int SENDER_BITS = 24;

    private static final class Incarnation {
        final String name;
        final int index;
        final LongStream.Builder events = LongStream.builder();
        long sent;
        boolean ended;

        Incarnation(Member member, int index) {
            this.name = member.toString();
            this.index = index;
        }

        void end(EventKind how) {
            if (!ended) {
                events.add(how.pack(0));
            }
            ended = true;
        }

        long message(long number) {
            return number << SENDER_BITS | index;
        }
    }

    private final Path file;
    private final SortedMap<Member, Incarnation> incarnations = new TreeMap<>();
    private final List<Incarnation> senders = new ArrayList<>();
    private final Map<Integer, Member> current = new HashMap<>();
    private final Map<ViewId, Integer> viewNumbers = new HashMap<>();
    private final List<View> views = new ArrayList<>();

    /**
     * A writer for one run of this algorithm. Call {@link #write} when the run has ended.
     *
     * @throws BadInputException if the algorithm has no views, or the file cannot be written
     */
    public HistoryWriter(Path file, Algorithm<?> algorithm) {
        if (!(algorithm.problem() instanceof ViewSynchrony || algorithm.problem() instanceof AtomicCommit)) {
            throw new BadInputException(algorithm.name() + " installs no views, so it has no history;"
                    + " write a trace instead, or run views-strong, views-quasi or atomic-commit");
        }
        UserFiles.requireWritable(file);
        this.file = file;
    }

    @Override
    public void output(int position, Object output) {
        if (output instanceof GroupEvent.Delivered run) {
            Incarnation sender = of(run.sender());
            LongStream.Builder events = at(position).events;
            for (int i = 0; i < run.payloads().size(); i++) {
                events.add(EventKind.DLVR.pack(sender.message(run.first() + i)));
            }
        } else if (output instanceof GroupEvent.Sent sent) {
            Incarnation sender = at(position);
            for (int i = 0; i < sent.count(); i++) {
                sender.events.add(EventKind.MCAST.pack(sender.message(++sender.sent)));
            }
        } else if (output instanceof GroupEvent.Installed installed) {
            begin(installed.me());
            installed.view().members().forEach(this::of);
            at(position)
                    .events
                    .add(EventKind.VCHG.pack(
                            viewNumbers.computeIfAbsent(installed.view().id(), id -> {
                                views.add(installed.view());
                                return views.size() - 1;
                            })));
        } else if (output instanceof GroupEvent.Joining joining) {
            begin(joining.me());
        } else if (output instanceof GroupEvent.Outside outside) {
            begin(outside.me());
        } else if (output instanceof GroupEvent.Left) {
            at(position).end(EventKind.LEAVE);
        }
    }

    /** Writes the file. It is marked unfinished if a member may still have views to install. */
    public void write(Outcome<?> outcome) {
        GroupResult group =
                outcome.result() instanceof CommitResult commit ? commit.group() : (GroupResult) outcome.result();
        group.crashed().forEach(member -> of(member).end(EventKind.CRASH));
        boolean finished = outcome.isCompleted()
                && outcome.result() instanceof GroupResult
                && group.blocked().isEmpty();
        try (JsonGenerator json = new JsonFactory().createGenerator(Files.newOutputStream(file))) {
            json.setPrettyPrinter(
                    new DefaultPrettyPrinter().withArrayIndenter(DefaultPrettyPrinter.NopIndenter.instance));
            json.writeStartObject();
            json.writeNumberField("version", HistoryFile.VERSION);
            json.writeBooleanField("finished", finished);
            json.writeObjectFieldStart("views");
            for (View view : views) {
                json.writeFieldName(view.id().toString());
                json.writeArray(view.members().stream().map(Member::toString).toArray(String[]::new), 0, view.size());
            }
            json.writeEndObject();
            json.writeObjectFieldStart("events");
            for (Incarnation incarnation : incarnations.values()) {
                json.writeArrayFieldStart(incarnation.name);
                for (var events = incarnation.events.build().iterator(); events.hasNext(); ) {
                    writeEvent(json, events.nextLong());
                }
                json.writeEndArray();
            }
            json.writeEndObject();
            json.writeEndObject();
            json.writeRaw('\n');
        } catch (IOException e) {
            throw UserFiles.refusal(file, e);
        }
    }

    private void writeEvent(JsonGenerator json, long event) throws IOException {
        EventKind kind = EventKind.of(event);
        long subject = EventKind.subjectOf(event);
        json.writeStartArray();
        json.writeString(kind.word);
        if (kind == EventKind.VCHG) {
            json.writeString(views.get((int) subject).id().toString());
        } else if (!kind.subject.isEmpty()) {
            String sender = senders.get((int) (subject & ((1 << SENDER_BITS) - 1))).name;
            json.writeString(GroupHistory.MessageNames.NUMBERED.of(sender, subject >> SENDER_BITS));
        }
        json.writeEndArray();
    }

    /** An incarnation that is replaced without having left has crashed. */
    private void begin(Member member) {
        if (!member.equals(current.getOrDefault(member.position(), Member.first(member.position())))) {
            at(member.position()).end(EventKind.CRASH);
            current.put(member.position(), member);
        }
    }

    private Incarnation at(int position) {
        return of(current.getOrDefault(position, Member.first(position)));
    }

    private Incarnation of(Member member) {
        return incarnations.computeIfAbsent(member, unused -> {
            senders.add(new Incarnation(member, senders.size()));
            return senders.get(senders.size() - 1);
        });
    }
}
