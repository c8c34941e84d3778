def mine_passages(database, run, index, index_id, settings):
    raise NotImplementedError
