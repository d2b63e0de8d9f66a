/* Queues of signals, notifications and plays. */
#pragma once

#include "runtime/simulation/simulation.h"

/* For each queue and step. It is enforced in bytes, as if all messages had the newest's size. */
enum { MAX_MESSAGES = 1 << 16 };

/* This many of each signal are delivered in a step, however many particles handle it. */
enum { FEWEST_DELIVERIES = 256 };

struct message {
    uint32_t subject; /* a signal's address, or the site of a notification or a play */
    uint32_t count;
    float arguments[];
};

/* Copies `count` floats. Null, and counted as a drop, if the queue is full or cannot grow. */
struct message *post_message(struct account *account, struct buffer *queue, uint32_t subject,
                             const void *arguments, uint32_t count);

/* Gives the message at *offset, and moves past it; or gives null at the end. */
const struct message *next_message(const struct buffer *queue, size_t *offset);

/* Moves the queued signals into the table where kernels find them. */
void deliver_signals(struct simulation *simulation);
