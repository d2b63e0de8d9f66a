#include "compiler/advice/advice.h"

#include "compiler/advice/colour_advice.h"
#include "compiler/advice/quota_advice.h"
#include "compiler/advice/shape_advice.h"

void give_advice(const struct lowered_system *lowered)
{
    struct model *model = lowered->model;
    advise_on_quotas(model, lowered->description);
    for (uint32_t i = 0; i < model->scopes.count; i++) {
        advise_on_colour(model, model->scopes.items[i]);
        advise_on_shape(model, model->scopes.items[i]);
    }
}
