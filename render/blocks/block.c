#include "render/blocks/block.h"

extern const struct block_renderer table_block, chart_block, environment_block;

const struct block_type *const block_types[] = {
    &table_block.type,
    &chart_block.type,
    &environment_block.type,
    NULL,
};
