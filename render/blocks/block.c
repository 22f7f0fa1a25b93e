#include "render/blocks/block.h"

extern const struct block_renderer table_block, chart_block, environment_block, transcript_block,
    omissions_block, diff_block, history_block;

const struct block_type *const block_types[] = {
    &table_block.type,     &chart_block.type, &environment_block.type, &transcript_block.type,
    &omissions_block.type, &diff_block.type,  &history_block.type,     NULL,
};
