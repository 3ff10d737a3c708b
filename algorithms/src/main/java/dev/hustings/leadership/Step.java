package dev.hustings.leadership;

import dev.hustings.consensus.Ballot;
import dev.hustings.consensus.Instance;
import dev.hustings.layers.IntSet;
import dev.hustings.layers.Seats;
import dev.hustings.leadership.Message.Answer;
import dev.hustings.leadership.Message.Beat;
import dev.hustings.leadership.Message.Farewell;
import dev.hustings.leadership.Message.Hello;
import dev.hustings.leadership.Message.Motion;
import dev.hustings.leadership.Message.Proclamation;
import dev.hustings.leadership.Message.Standing;
import dev.hustings.leadership.Message.Tenant;
import dev.hustings.leadership.Promises.Promise;
import dev.hustings.leadership.Voter.Alarm;
import dev.hustings.leadership.Voter.State;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Timer;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;

/** One step of a {@link Voter}: it takes note of the event, and then does whatever has become due. */
final class Step {
    private final Timing timing;
    private final State before;
    private final Effects<Message, Notice> effects;
    private final Seats seats;
    private final Duration now;
    private Memory memory;
    private Formation formation;
    private Promises promises;
    private Support support;
    private Optional<Duration> leasedUntil;
    private Offices offices;
    private Optional<Instance<Amendment>> instance;
    private boolean routine;
    private boolean hasNews;

    Step(Timing timing, State before, Effects<Message, Notice> effects) {
        this.timing = timing;
        this.before = before;
        this.effects = effects;
        this.seats = Seats.of(effects.self());
        this.now = effects.now();
        this.memory = before.memory();
        this.formation = before.formation();
        this.promises = before.promises();
        this.support = before.support();
        this.leasedUntil = before.leasedUntil();
        this.offices = before.offices();
        this.instance = before.instance();
        // After a pause the timer may come late, and behind an answer that would hide the gap.
        if (leasedUntil.isPresent() && leasedUntil.get().compareTo(now) <= 0) {
            lapse();
        }
    }

    State start() {
        memory.charter().ifPresent(charter -> effects.output(new Notice.Chartered(charter, isSeated())));
        memory.ballot().ifPresent(saved -> sit(sitting -> sitting.resume(saved)));
        return timerFired(Alarm.TICK);
    }

    State timerFired(Timer timer) {
        if (timer instanceof Promise promise) {
            promises = promises.ending(promise);
        } else if (timer == Alarm.TICK) {
            routine = true;
            effects.setTimer(Alarm.TICK, timing.heartbeat());
            instance.ifPresent(open -> sit(open::tick));
        } else if (timer == Alarm.LAPSE) {
            leasedUntil.ifPresent(until -> effects.setTimer(Alarm.LAPSE, until.minus(now)));
        } else {
            promises = promises.outOfQuarantine();
            if (!memory.promise().equals(timing.promise())) {
                save(memory.promising(timing.promise()));
            }
        }
        return finish(true);
    }

    State request(Request request) {
        boolean mayAmend = false;
        if (request instanceof Request.Campaign campaign) {
            offices = offices.wanting(campaign.election());
            mayAmend = isSeated() && !charter().terms().containsKey(campaign.election());
        } else if (request instanceof Request.Resign resign) {
            mayAmend = offices.held().containsKey(resign.election());
            offices = offices.resigning(resign.election(), effects);
            effects.output(new Notice.Resigned(resign.election()));
        } else if (request instanceof Request.Form form) {
            formation = formation.allowed(OptionalLong.of(form.firstToken()));
        } else if (request instanceof Request.Abstain) {
            formation = formation.allowed(OptionalLong.empty());
        } else if (request instanceof Request.Replace) {
            formation = formation.applying();
        } else {
            return leave();
        }
        return finish(mayAmend);
    }

    State receive(int from, Message message) {
        if (message instanceof Proclamation news) {
            proclaimed(news.charter());
        } else if (message instanceof Hello hello) {
            greeted(from, hello);
        } else if (!isSeated()) {
            return finish(false);
        } else if (message instanceof Beat beat) {
            asked(from, beat);
        } else if (message instanceof Standing standing) {
            told(from, standing);
        } else if (message instanceof Answer answer) {
            if (charter().seats(from, answer.store()) && answer.tenant().equals(tenant())) {
                support = support.answered(from, answer);
            }
        } else if (message instanceof Farewell farewell) {
            var promise = new Promise(from, farewell.tenant());
            effects.cancelTimer(promise);
            promises = promises.ending(promise);
        } else if (message instanceof Motion motion
                && motion.epoch() == charter().epoch()
                && charter().seats(from, motion.store())) {
            moved(from, motion.ballot());
        }
        // Among healthy voters a routine message changes nothing, and the next tick looks anyway.
        return finish(!promises.suspects(seats).isEmpty());
    }

    private void proclaimed(Charter news) {
        if (memory.charter().isEmpty()
                || (news.origin() == charter().origin()
                        && news.epoch() > charter().epoch())) {
            adopt(news);
        }
    }

    private void greeted(int from, Hello hello) {
        if (memory.charter().isPresent() && hello.epoch() < charter().epoch()) {
            effects.send(seats.port(from), new Proclamation(charter()));
        }
        if (memory.charter().isEmpty()) {
            formation = formation.hearing(from, hello);
        } else if (hello.epoch() == charter().epoch() && !charter().seats(from, hello.store())) {
            formation = formation.hearing(from, hello);
            if (!hello.applies()) {
                effects.output(new Notice.Stranger(from, hello.store(), false));
            }
        }
    }

    private void asked(int from, Beat beat) {
        Tenant tenant = beat.standing().tenant();
        if (beat.origin() != charter().origin()) {
            effects.output(new Notice.Stranger(from, tenant.store(), true));
            return;
        }
        if (beat.routine() && beat.epoch() < charter().epoch()) {
            effects.send(seats.port(from), new Proclamation(charter()));
        }
        if (isCurrent(from, tenant)) {
            var promise = new Promise(from, tenant);
            promises = promises.making(promise);
            effects.setTimer(promise, timing.promise());
            told(from, beat.standing());
            effects.send(
                    seats.port(from),
                    new Answer(memory.store(), tenant, beat.at(), charter().epoch(), promises.suspects(seats)));
        }
    }

    private void told(int from, Standing standing) {
        if (isCurrent(from, standing.tenant())) {
            support = support.settledAt(from, standing.settled());
            promises = promises.told(from, standing.supported());
        }
    }

    private boolean isCurrent(int position, Tenant tenant) {
        return charter().seats(position, tenant.store())
                && tenant.session() >= charter().sessionOf(position);
    }

    private void moved(int from, Ballot<Amendment> ballot) {
        if (ballot instanceof Ballot.Decide<Amendment> decision) {
            var sitting = new Sitting(memory, IntSet.EMPTY, effects);
            sitting.learn(from, decision);
            adopted(sitting.memory());
        } else {
            sit(sitting -> instance.orElseGet(() -> sitting.join(amendment().orElse(ballot.value())))
                    .receive(from, ballot, sitting));
        }
    }

    private State leave() {
        offices = offices.losingAll(effects);
        if (isSeated()) {
            effects.sendToAll(new Farewell(tenant()));
        }
        Stream.of(Alarm.values()).forEach(effects::cancelTimer);
        promises.running().forEach(effects::cancelTimer);
        return state(true);
    }

    /** {@code mayAmend} spares a burst of requests a look through the whole charter for each. */
    private State finish(boolean mayAmend) {
        if (memory.charter().isEmpty()) {
            form();
        }
        if (isSeated()) {
            noteSuspicions();
            long epoch;
            do {
                epoch = charter().epoch();
                holdOffice();
                if (instance.isPresent()) {
                    sit(instance.get()::reconsider);
                } else if (mayAmend || hasNews) {
                    amendment().ifPresent(change -> sit(sitting -> sitting.open(change)));
                }
            } while (epoch != charter().epoch() && isSeated());
        }
        if (routine || hasNews) {
            effects.sendToAll(isSeated() ? news() : hello());
        }
        return state(false);
    }

    private void form() {
        if (memory.endorsed().isEmpty()) {
            formation.draft(memory.store(), seats).ifPresent(draft -> {
                save(memory.endorsing(draft));
                effects.sendToAll(hello());
            });
        }
        memory.endorsed().filter(draft -> formation.allEndorse(draft, seats)).ifPresent(this::adopt);
    }

    private void noteSuspicions() {
        IntSet earlier = before.promises().suspects(seats);
        IntSet suspects = promises.suspects(seats);
        if (!suspects.equals(earlier)) {
            effects.output(new Notice.Suspects(suspects));
        }
        if (!earlier.containsAll(suspects)) {
            support = support.doubting(now);
            hasNews = true;
        }
    }

    private void holdOffice() {
        long settled = promises.settled();
        promises = promises.settling(charter());
        support = support.settledAt(seats.me(), promises.settled());
        hasNews |= promises.settled() != settled;
        Optional<Duration> renewed =
                support.renewedAt(seats, now).map(timing.lease()::plus).filter(until -> until.compareTo(now) > 0);
        if (renewed.isEmpty()) {
            return;
        }
        if (leasedUntil.isEmpty()) {
            effects.output(new Notice.Supported(true));
            hasNews = true;
        }
        if (!renewed.equals(leasedUntil)) {
            leasedUntil = renewed;
            effects.setTimer(Alarm.LAPSE, renewed.get().minus(now));
            if (!offices.held().isEmpty()) {
                effects.output(new Notice.Renewed(renewed.get()));
            }
        }
        offices = offices.gaining(charter(), seats.me(), support.cleared(seats), renewed.get(), effects);
    }

    private void lapse() {
        // Back in touch, it would otherwise release its lapsed terms as if it had resigned, and no margin would be
        // kept.
        if (!offices.held().isEmpty() && !timing.margin().isZero()) {
            effects.setTimer(Alarm.QUARANTINE, promises.quarantined() ? memory.promise() : timing.margin());
            promises = promises.inQuarantine();
        }
        offices = offices.losingAll(effects);
        if (leasedUntil.isPresent()) {
            leasedUntil = Optional.empty();
            effects.cancelTimer(Alarm.LAPSE);
            effects.output(new Notice.Supported(false));
            hasNews = true;
        }
    }

    /** Nothing is released in quarantine, when the lease of an earlier life may still be valid. */
    private Optional<Amendment> amendment() {
        if (leasedUntil.isEmpty() || promises.quarantined()) {
            return Optional.empty();
        }
        IntSet deserted = deserted();
        return Optional.of(
                        offices.amendment(charter(), seats.me(), deserted, formation.admissible(charter(), deserted)))
                .filter(change -> !change.isEmpty());
    }

    private IntSet deserted() {
        return support.deserted(promises.suspects(seats), seats, charter().epoch(), now.minus(timing.lease()));
    }

    private void sit(Function<Sitting, Instance<Amendment>> move) {
        var sitting = new Sitting(memory, deserted(), effects);
        Instance<Amendment> moved = move.apply(sitting);
        if (moved.decision().isPresent()) {
            adopted(sitting.memory());
        } else {
            memory = sitting.memory();
            instance = Optional.of(moved);
        }
    }

    private void adopt(Charter next) {
        Memory changed = memory.adopting(next);
        effects.save(changed);
        adopted(changed);
    }

    private void adopted(Memory saved) {
        Optional<Charter.Seat> seat = seat();
        memory = saved;
        if (!seat.equals(seat())) {
            lapse();
            support = support.inNewSession();
        }
        instance = Optional.empty();
        formation = formation.underNewCharter(isSeated());
        hasNews = true;
        effects.output(new Notice.Chartered(charter(), isSeated()));
    }

    private void save(Memory changed) {
        memory = changed;
        effects.save(changed);
    }

    /** Between ticks it asks for answers only if it lacks a lease, or wants to know who shares its suspicions. */
    private Message news() {
        var standing = new Standing(tenant(), promises.settled(), leasedUntil.isPresent());
        boolean asks =
                routine || leasedUntil.isEmpty() || !promises.suspects(seats).isEmpty();
        return asks ? new Beat(charter().origin(), charter().epoch(), standing, now, routine) : standing;
    }

    private Hello hello() {
        long epoch = memory.charter().map(Charter::epoch).orElse(-1L);
        return new Hello(memory.store(), epoch, memory.endorsed(), formation.applies());
    }

    private Tenant tenant() {
        return new Tenant(
                memory.store(), effects.self().incarnation(), charter().sessionOf(seats.me()));
    }

    private Optional<Charter.Seat> seat() {
        return memory.charter().map(charter -> charter.seats().get(seats.me()));
    }

    private boolean isSeated() {
        return memory.isSeatedAt(seats.me());
    }

    private Charter charter() {
        return memory.charter().orElseThrow();
    }

    private State state(boolean left) {
        return new State(memory, formation, promises, support, leasedUntil, offices, instance, left);
    }
}
