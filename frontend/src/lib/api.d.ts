// Generated from the OpenAPI document by `npm run types`.

export interface paths {
    "/api/experiments/{experiment_id}/selection": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Ticked Rows
         * @description The rows that the owner has ticked in the table. Only the pages use them by themselves.
         */
        get: operations["get_ticked_rows"];
        /** Tick Rows */
        put: operations["tick_rows"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/selections": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Selections
         * @description By name.
         */
        get: operations["list_selections"];
        put?: never;
        /**
         * Save Selection
         * @description Replaces one that has the same name.
         */
        post: operations["save_selection"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/selections/{selection_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Selection
         * @description Its rows, wherever files that were added, removed or read again have moved them.
         */
        get: operations["get_selection"];
        put?: never;
        post?: never;
        /**
         * Delete Selection
         * @description Analyses keep the rows that they ran on.
         */
        delete: operations["delete_selection"];
        options?: never;
        head?: never;
        /** Rename Selection */
        patch: operations["rename_selection"];
        trace?: never;
    };
    "/api/experiments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Experiments
         * @description Your own experiments and those shared with the lab, newest first.
         */
        get: operations["list_experiments"];
        put?: never;
        /**
         * Create Experiment
         * @description Upload files in the formats of `GET /api/formats`, or zips. `options` is `ImportOptions`.
         *
         *     `notes` in the answer say what was assumed.
         */
        post: operations["create_experiment"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Preview Experiment
         * @description The table as it would be read. Nothing is stored.
         *
         *     A file that an upload would refuse until you decide something has `can_import: false`.
         */
        post: operations["preview_experiment"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/uploads": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send Files
         * @description Keeps files for up to an hour, so that previews and the import need not send them again.
         */
        post: operations["send_files"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/uploads/{upload_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Upload */
        get: operations["get_upload"];
        put?: never;
        post?: never;
        /**
         * Discard Upload
         * @description Also stops a call that is parsing its files.
         */
        delete: operations["discard_upload"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Experiment */
        get: operations["get_experiment"];
        put?: never;
        post?: never;
        /**
         * Delete Experiment
         * @description Also deletes its files and analyses.
         */
        delete: operations["delete_experiment"];
        options?: never;
        head?: never;
        /**
         * Change Experiment
         * @description Rename, share, or read the files with other options. Analyses keep their own revision.
         */
        patch: operations["change_experiment"];
        trace?: never;
    };
    "/api/experiments/{experiment_id}/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Preview Options
         * @description The stored files as they would be read with these options.
         */
        post: operations["preview_options"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/table": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Table Window */
        get: operations["get_table_window"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/table.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Table
         * @description The table as understood: a header, then a row per measurement.
         */
        get: operations["download_table"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/files/{file_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download File
         * @description An uploaded file, byte for byte.
         */
        get: operations["download_file"];
        put?: never;
        post?: never;
        /**
         * Remove File
         * @description Undo a join or an append.
         */
        delete: operations["remove_file"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/join": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Join File
         * @description Add labels or reference values, matched by sample. `options` is `JoinOptions`.
         *
         *     `notes` in the answer list the samples that did not match.
         */
        post: operations["join_file"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/join/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Preview Join */
        post: operations["preview_join"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/append": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Append Files
         * @description Add the rows of files with the same features. `options` is `FolderOptions`.
         */
        post: operations["append_files"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/append/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Preview Append */
        post: operations["preview_append"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/formats": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Formats
         * @description What can be uploaded. A file's format is told from its content.
         */
        get: operations["list_formats"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/examples": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Examples */
        get: operations["list_examples"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/examples/{key}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Create Example
         * @description Make an experiment of your own from an example.
         */
        post: operations["create_example"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/plates": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Plates
         * @description The readings, maps and formula that the table was made from. Null for any other table.
         */
        get: operations["get_plates"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/plate-maps/read": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Read Plate Map
         * @description From grids, a list of wells or an export that has a map. Nothing is stored.
         */
        post: operations["read_plate_map"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/plate-maps/grids": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Download Plate Map
         * @description A grid for each variable, as `plate_map` takes them.
         */
        post: operations["download_plate_map"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/plate-maps": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Plate Maps
         * @description Your own, by name.
         */
        get: operations["list_plate_maps"];
        put?: never;
        /**
         * Save Plate Map
         * @description Replaces one of yours that has the same name.
         */
        post: operations["save_plate_map"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/plate-maps/{map_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Delete Plate Map
         * @description Experiments keep their own copy.
         */
        delete: operations["delete_plate_map"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/explore/curves": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Explore Curves
         * @description Spectra or response profiles, raw or after a recipe, thinned without losing spikes.
         */
        post: operations["explore_curves"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/explore/curves/figure": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Explore Curves Figure
         * @description The same curves, described as figures.
         */
        post: operations["explore_curves_figure"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/explore/heatmap": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Explore Heat Map
         * @description The scaled values in the order of a hierarchical clustering, with its dendrograms.
         */
        post: operations["explore_heat_map"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/explore/heatmap/figure": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Explore Heat Map Figure
         * @description The same map, described as a figure.
         */
        post: operations["explore_heat_map_figure"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/explore/fingerprint": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Explore Fingerprint
         * @description Each class's mean response: as bars, a radar plot, or a map of coloured spots.
         */
        post: operations["explore_fingerprint"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/explore/replicates": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Explore Replicates
         * @description How well replicates agree, by row and by feature.
         */
        post: operations["explore_replicates"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/explore/replicates/figure": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Explore Agreement Figure
         * @description The same numbers, with their figures.
         */
        post: operations["explore_agreement_figure"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/explore/missing": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Explore Missing Values
         * @description Missing values by feature, row and class, and the constant features.
         */
        post: operations["explore_missing_values"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/explore/palette": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Palette
         * @description The order, colours and markers of a column's classes, as every figure has them.
         */
        get: operations["get_palette"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/catalog": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Catalog
         * @description The methods, validation schemes and preprocessing steps, with their settings.
         */
        get: operations["get_catalog"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/analyses/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check Analysis
         * @description Fills in the defaults and lists what would keep the request from running. Stores nothing.
         */
        post: operations["check_analysis"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/analyses": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Analyses
         * @description Newest first.
         */
        get: operations["list_analyses"];
        put?: never;
        /**
         * Submit Analysis
         * @description Queues an analysis, or answers 422 with the errors that `analyses/check` gives.
         */
        post: operations["submit_analysis"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/analyses/{analysis_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Analysis
         * @description The state of an analysis, with its result once completed.
         */
        get: operations["get_analysis"];
        put?: never;
        post?: never;
        /**
         * Delete Analysis
         * @description Also stops it, if it is running.
         */
        delete: operations["delete_analysis"];
        options?: never;
        head?: never;
        /** Rename Analysis */
        patch: operations["rename_analysis"];
        trace?: never;
    };
    "/api/analyses/{analysis_id}/exclusions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Exclusions
         * @description The rows that it left out on purpose, with their samples.
         */
        get: operations["list_exclusions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/analyses/{analysis_id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel Analysis
         * @description Stops a queued or running analysis. One that has ended stays as it is.
         */
        post: operations["cancel_analysis"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/analyses/{analysis_id}/diagnostics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Diagnostics
         * @description Loadings, T² and Q with their limits, ROC curves, and SIMCA's acceptance.
         *
         *     The first call starts the computation, and later ones get what it stored.
         */
        get: operations["get_diagnostics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/analyses/{analysis_id}/diagnostics/out-of-fold": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Out Of Fold
         * @description Each row's scores, and its SIMCA distances, from the fold that held it out.
         */
        get: operations["get_out_of_fold"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/analyses/{analysis_id}/diagnostics/contributions/{row}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Contributions
         * @description What each feature adds to the T² and Q of one row of the table.
         */
        get: operations["get_contributions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/analyses/{analysis_id}/predictions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Predictions
         * @description Newest first.
         */
        get: operations["list_predictions"];
        put?: never;
        /**
         * Submit Prediction
         * @description Queues one or more files of new samples, as one prediction.
         *
         *     Columns are matched by name, and spectra aligned; a 422 lists the missing ones. If a file has
         *     the analysis's label column, it is also scored as an external test.
         */
        post: operations["submit_prediction"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/analyses/{analysis_id}/predictions/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Preview Prediction
         * @description The new samples as they would be read. Nothing is stored.
         */
        post: operations["preview_prediction"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/predictions/{prediction_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Prediction
         * @description The state of a prediction, with its result once completed.
         */
        get: operations["get_prediction"];
        put?: never;
        post?: never;
        /**
         * Delete Prediction
         * @description Also stops it, if it is running.
         */
        delete: operations["delete_prediction"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/predictions/{prediction_id}/results.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Prediction
         * @description A line for each sample, or for each row.
         */
        get: operations["download_prediction"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/predictions/{prediction_id}/plates": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Predicted Plates
         * @description Each plate's `samples` say which verdict a well belongs to. Null for any other table.
         */
        get: operations["get_predicted_plates"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/analyses/{analysis_id}/read-back": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Read Back Signals
         * @description Concentrations with intervals, from a calibration curve.
         */
        post: operations["read_back_signals"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/analyses/{analysis_id}/read-back/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Read Back Files
         * @description Likewise for files of new samples, which are read and processed as the standards were.
         */
        post: operations["read_back_files"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Models
         * @description Those that you may predict with, newest first.
         */
        get: operations["list_models"];
        put?: never;
        /**
         * Import Model
         * @description Takes in a model's file. It keeps its version, unless you have given out that number.
         */
        post: operations["import_model"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models/{model_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Model
         * @description Its card and its versions.
         */
        get: operations["get_model"];
        put?: never;
        post?: never;
        /**
         * Delete Model
         * @description This version, with its predictions. Its number is not given again.
         */
        delete: operations["delete_model"];
        options?: never;
        head?: never;
        /**
         * Share Model
         * @description Lets others predict. They get neither the file nor anything of the training samples.
         */
        patch: operations["share_model"];
        trace?: never;
    };
    "/api/models/{model_id}/file": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Model
         * @description The model as one file. The header `Aliquot-Training-Rows` says whether it holds any.
         */
        get: operations["download_model"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/analyses/{analysis_id}/models": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Release Model
         * @description Releases the final model. A name that you have used before gets its next version.
         */
        post: operations["release_model"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models/{model_id}/predictions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Model Predictions
         * @description Newest first. The owner gets everyone's; others get their own.
         */
        get: operations["list_model_predictions"];
        put?: never;
        /**
         * Submit Model Prediction
         * @description As an analysis's predictions. With `wait`, the answer holds the result.
         */
        post: operations["submit_model_prediction"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models/{model_id}/predictions/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Preview Model Prediction
         * @description The new samples as they would be read. Nothing is stored.
         */
        post: operations["preview_model_prediction"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models/{model_id}/transfers/standards": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Suggest Standards
         * @description The training samples to measure on the other instrument, most useful first.
         */
        get: operations["suggest_standards"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models/{model_id}/transfers/standards.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download Standards */
        get: operations["download_standards"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models/{model_id}/transfers/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Preview Transfer
         * @description What the transfer would give. Nothing is stored.
         */
        post: operations["preview_transfer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models/{model_id}/transfers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Transfer Model
         * @description A new model, for the instrument that measured the standards in `file`.
         *
         *     They are matched to training samples by name, or come with reference values.
         */
        post: operations["transfer_model"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/routine/report": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Routine Report
         * @description Predictions of the same files by several models, with a line for each sample.
         */
        get: operations["get_routine_report"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/routine/report.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download Routine Report */
        get: operations["download_routine_report"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models/{model_id}/limits": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Set Limits
         * @description Replaces the limits, for every version under the name. The log keeps those that applied.
         */
        put: operations["set_limits"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models/{model_id}/log": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Log
         * @description Newest first. The owner gets everyone's lines; others get their own.
         */
        get: operations["get_log"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models/{model_id}/log.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download Log */
        get: operations["download_log"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models/{model_id}/log/charts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Control Charts
         * @description Predictions, errors and distances, by time of measurement where the files give it.
         */
        get: operations["get_control_charts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models/{model_id}/performance": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Performance
         * @description This version's answers against their references, for each analyte that has some.
         */
        get: operations["get_performance"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models/{model_id}/references": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Match References
         * @description Reference values from a table, matched by sample name.
         */
        post: operations["match_references"];
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Set References
         * @description Adds, corrects or removes reference values.
         */
        patch: operations["set_references"];
        trace?: never;
    };
    "/api/models/{model_id}/training-samples": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Add Training Samples
         * @description Adds the samples that have references to the training table, unless it has them.
         */
        post: operations["add_training_samples"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/comparisons/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check Comparison
         * @description Which methods would take part, and how long it would take. Stores nothing.
         */
        post: operations["check_comparison"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/experiments/{experiment_id}/comparisons": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Comparisons
         * @description Newest first.
         */
        get: operations["list_comparisons"];
        put?: never;
        /**
         * Start Comparison
         * @description Queues an analysis for each suitable method, with the same folds and settings.
         */
        post: operations["start_comparison"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/comparisons/{comparison_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Comparison
         * @description The ranking of the methods that have finished, and the state of the others.
         */
        get: operations["get_comparison"];
        put?: never;
        post?: never;
        /**
         * Delete Comparison
         * @description Stops the analyses that are under way. All of its analyses stay in the experiment.
         */
        delete: operations["delete_comparison"];
        options?: never;
        head?: never;
        /** Rename Comparison */
        patch: operations["rename_comparison"];
        trace?: never;
    };
    "/api/analyses/{analysis_id}/place": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Place
         * @description How the analysis fared in the comparison that made it; null if none did.
         */
        get: operations["get_place"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/comparisons/{comparison_id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel Comparison
         * @description Stops the analyses that are under way. Those that have finished are ranked.
         */
        post: operations["cancel_comparison"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/analyses/{analysis_id}/report.html": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Report
         * @description One self-contained, printable page: answer, methods, figures, tables and provenance.
         */
        get: operations["download_report"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/analyses/{analysis_id}/results.xlsx": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Workbook
         * @description Every table, a sheet each.
         */
        get: operations["download_workbook"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/analyses/{analysis_id}/tables": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Result Tables
         * @description The tables that this analysis has.
         */
        get: operations["list_result_tables"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/analyses/{analysis_id}/tables/{name}.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Result Table
         * @description One table. Its rows count from 1, as on the pages.
         */
        get: operations["download_result_table"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/analyses/{analysis_id}/figures/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Figure
         * @description What one figure shows, as data. Starts the diagnostics that it needs.
         */
        get: operations["get_figure"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/analyses/{analysis_id}/script.py": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Script
         * @description A scikit-learn script that recomputes the predictions from this analysis's `table.csv`.
         */
        get: operations["download_script"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/analyses/{analysis_id}/table.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Analysed Table
         * @description The table as it was when the analysis ran.
         */
        get: operations["download_analysed_table"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/figures": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Print Figure
         * @description Any described figure as a file, at the size at which it will be printed.
         */
        post: operations["print_figure"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/analyses/{analysis_id}/figures.zip": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Download Figures
         * @description Every figure of a result, with its numbers as CSV and its caption.
         */
        post: operations["download_figures"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/analyses/{analysis_id}/rows/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Rows
         * @description A page of `predictions`, of those gathered by `samples`, of `scores`, or of T² and Q.
         */
        get: operations["get_rows"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/analyses/{analysis_id}/samples-of-rows": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Find Samples
         * @description The samples that these rows of the table belong to. Stores nothing.
         */
        post: operations["find_samples"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/session": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Session
         * @description Whether this server needs a sign-in, and who is signed in.
         */
        get: operations["get_session"];
        put?: never;
        /**
         * Sign In
         * @description Sets the session cookie. Scripts use an API token instead.
         */
        post: operations["sign_in"];
        /** Sign Out */
        delete: operations["sign_out"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Change Password
         * @description Signs out every other browser.
         */
        put: operations["change_password"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Tokens */
        get: operations["list_tokens"];
        put?: never;
        /** Create Token */
        post: operations["create_token"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tokens/{token_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke Token */
        delete: operations["revoke_token"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/visible": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Keep Visible
         * @description Those of the ids that you may read. Changes nothing.
         */
        post: operations["keep_visible"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/workers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Workers
         * @description Whether anything is there to run analyses, and how much is waiting.
         */
        get: operations["get_workers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/health": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Health
         * @description 200 while the server, its database and its Redis answer, and otherwise 503.
         */
        get: operations["get_health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /**
         * To absorbance
         * @description Turn transmittance or reflectance into log(1/T) or log(1/R).
         */
        "Absorbance-Input": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "absorbance";
            /**
             * Values are
             * @default auto
             * @enum {string}
             */
            source?: "auto" | "transmittance" | "% transmittance" | "reflectance" | "% reflectance";
            /** Highest absorbance */
            highest?: number | null;
        };
        /**
         * To absorbance
         * @description Turn transmittance or reflectance into log(1/T) or log(1/R).
         */
        "Absorbance-Output": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "absorbance";
            /**
             * Values are
             * @default auto
             * @enum {string}
             */
            source: "auto" | "transmittance" | "% transmittance" | "reflectance" | "% reflectance";
            /** Highest absorbance */
            highest: number | null;
        };
        /**
         * AcceptanceRates
         * @description Of one class's own verdicts, whichever other class also accepts a row.
         */
        AcceptanceRates: {
            /**
             * Sensitivity
             * @description The share of its own rows that it accepts.
             */
            sensitivity: number | null;
            /**
             * Specificity
             * @description The share of all other rows that it rejects.
             */
            specificity: number | null;
        };
        /** Account */
        Account: {
            /** Name */
            name: string;
            /** Is Admin */
            is_admin: boolean;
        };
        /** Advice */
        Advice: {
            /** Code */
            code: string;
            /** Message */
            message: string;
            fix: components["schemas"]["Fix"] | null;
            /**
             * Other Fixes
             * @description Further answers, where the advice is a question.
             * @default []
             */
            other_fixes: components["schemas"]["Fix"][];
        };
        /** Agreement */
        Agreement: {
            /** N Rows */
            n_rows: number;
            /** N Features */
            n_features: number;
            /**
             * Preprocessing
             * @description The steps that ran, with any filling of missing values that they needed. Empty if raw.
             */
            preprocessing: (components["schemas"]["AxisRange-Output"] | components["schemas"]["CutOut-Output"] | components["schemas"]["Absorbance-Output"] | components["schemas"]["KubelkaMunk-Output"] | components["schemas"]["Despike-Output"] | components["schemas"]["Snv"] | components["schemas"]["Msc"] | components["schemas"]["Emsc-Output"] | components["schemas"]["SavitzkyGolay-Output"] | components["schemas"]["Baseline-Output"] | components["schemas"]["Detrend-Output"] | components["schemas"]["Normalize-Output"] | components["schemas"]["UnitLength"] | components["schemas"]["Log-Output"] | components["schemas"]["DropSparse-Output"] | components["schemas"]["Impute-Output"])[];
            /**
             * Label Scale
             * @description The number behind each label, where the column is a quantity and not a set of classes.
             */
            label_scale: {
                [key: string]: number;
            } | null;
            /** @description Where the column is a set of classes. */
            palette: components["schemas"]["Palette"] | null;
            spectral_axis: components["schemas"]["FigureAxis"] | null;
            /**
             * N Replicated
             * @description Samples with more than one row. Only their rows are listed.
             */
            n_replicated: number;
            /**
             * Limit
             * @description A distance above it is unusual: the upper quartile plus three interquartile ranges.
             */
            limit: number | null;
            /** Median Between Share */
            median_between_share: number | null;
            /** Replicates */
            replicates: components["schemas"]["Replicate"][];
            /** Features */
            features: components["schemas"]["Repeatability"][];
        };
        /** AnalysisChange */
        AnalysisChange: {
            /** Name */
            name: string;
        };
        /** AnalysisDetail */
        AnalysisDetail: {
            /**
             * Abridged
             * @description The whole length of each list that `abridge` has cut, by its path in `result`.
             * @default {}
             */
            abridged: {
                [key: string]: number;
            };
            /** Id */
            id: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "completed" | "failed" | "cancelled";
            /**
             * Progress
             * @description From 0 to 1.
             */
            progress: number;
            /**
             * Error
             * @description Why it failed, in a sentence.
             */
            error: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Started At */
            started_at: string | null;
            /** Finished At */
            finished_at: string | null;
            /** Name */
            name: string;
            /** Experiment Id */
            experiment_id: string;
            /**
             * Revision Id
             * @description The table that it ran on. Later changes to the experiment do not touch it.
             */
            revision_id: string;
            /** Method */
            method: string;
            /** Label Column */
            label_column: string | null;
            /**
             * Headline
             * @description The main figure in a few words, once completed.
             */
            headline: string | null;
            /**
             * Summary
             * @description The answer in a few sentences, once completed.
             */
            summary: string | null;
            /** @description The answer while permutations run. It stays if they are cancelled or fail. */
            preliminary: components["schemas"]["Preliminary"] | null;
            /**
             * Seconds Left
             * @description An estimate, until it has ended. It leaves out any wait for a first free core.
             */
            seconds_left: number | null;
            /** @description The request as it was sent. */
            submitted: components["schemas"]["AnalysisRequest-Output"];
            /** @description The request with its defaults filled in. */
            request: components["schemas"]["AnalysisRequest-Output"];
            /** Result */
            result: (components["schemas"]["ValidatedResult"] | components["schemas"]["UnsupervisedResult"] | components["schemas"]["StatisticsResult"] | components["schemas"]["CurveResult"]) | null;
            /**
             * Given Name
             * @description The name, if a person gave it, without the count that Exclude and rerun adds.
             */
            readonly given_name: string | null;
        };
        /**
         * AnalysisRequest
         * @description Only `method` and `label_column` are needed. `analyses/check` fills in the rest.
         */
        "AnalysisRequest-Input": {
            /**
             * Method
             * @description A name from `GET /api/catalog`.
             * @example lda
             */
            method: string;
            /**
             * Label Column
             * @description What to predict. It is never also a feature. An unsupervised method only colours by it.
             */
            label_column?: string | null;
            /**
             * Rows
             * @description 0-based rows of the table; all by default.
             */
            rows?: number[] | null;
            /**
             * Exclusions
             * @description Rows left out on purpose, each with a reason for the report.
             * @default []
             */
            exclusions?: components["schemas"]["Exclusion-Input"][];
            /**
             * Include Quality Controls
             * @description Train on and score the rows whose label or sample type says QC. PCA always plots them.
             * @default false
             */
            include_quality_controls?: boolean;
            /**
             * Include Unlabelled
             * @description PCA keeps the rows whose label is empty. Other methods leave them out.
             * @default true
             */
            include_unlabelled?: boolean;
            /**
             * Group Replicates
             * @description Replicates that the table does not declare. By default those that the measurements confirm;
             *     true adds doubtful ones; false keeps the table's samples. Resolved, it is the rule, false, or
             *     `undecided`: the table's samples, with a question open.
             */
            group_replicates?: boolean | "undecided" | components["schemas"]["ByName-Input"] | components["schemas"]["Blocks-Input"] | components["schemas"]["Recordings-Input"] | null;
            /**
             * Features
             * @description Feature columns to use; all by default.
             */
            features?: string[] | null;
            /**
             * Analyte Column
             * @description Calibration curves only: each value gets a curve. By default a column named like it.
             */
            analyte_column?: string | null;
            /** @description Drift correction and filters, from the QC injections and the blanks. */
            quality_control?: components["schemas"]["QualityControl-Input"] | null;
            /**
             * Average Replicates
             * @default false
             */
            average_replicates?: boolean;
            /**
             * Preprocessing
             * @description Applied in order, before scaling.
             * @default []
             */
            preprocessing?: (components["schemas"]["AxisRange-Input"] | components["schemas"]["CutOut-Input"] | components["schemas"]["Absorbance-Input"] | components["schemas"]["KubelkaMunk-Input"] | components["schemas"]["Despike-Input"] | components["schemas"]["Snv"] | components["schemas"]["Msc"] | components["schemas"]["Emsc-Input"] | components["schemas"]["SavitzkyGolay-Input"] | components["schemas"]["Baseline-Input"] | components["schemas"]["Detrend-Input"] | components["schemas"]["Normalize-Input"] | components["schemas"]["UnitLength"] | components["schemas"]["Log-Input"] | components["schemas"]["DropSparse-Input"] | components["schemas"]["Impute-Input"])[];
            /**
             * Scaling
             * @description By default `center` for spectra, otherwise `autoscale`.
             */
            scaling?: ("autoscale" | "center" | "pareto" | "none") | null;
            feature_selection?: components["schemas"]["FeatureSelection-Input"] | null;
            /**
             * Params
             * @description scikit-learn's names. A value fixes one, a list is a grid for nested CV, null the default.
             * @default {}
             */
            params?: {
                [key: string]: number | string | (number | string)[] | null;
            };
            /** @description `auto` only: narrows or widens what it tries. */
            search?: components["schemas"]["Search-Input"] | null;
            /**
             * Picked From
             * @description How many candidates a search picked this model from. The result is marked optimistic.
             */
            picked_from?: number | null;
            /** @description The mark lasts while the request holds any of this. By default all of it was picked. */
            picked?: components["schemas"]["Picked-Input"] | null;
            /** Cv Method */
            cv_method?: ("group" | "stratified" | "kfold" | "stratified_group" | "leave_one_out" | "time_series" | "none") | null;
            /** Cv Folds */
            cv_folds?: number | null;
            /**
             * Cv Repeats
             * @default 1
             */
            cv_repeats?: number;
            /**
             * Group Column
             * @description Rows that share its value stay in one fold: a plate, day or batch. By default the sample.
             */
            group_column?: string | null;
            /**
             * Order Column
             * @description Walk-forward only: the date or number that orders the rows. By default their table order.
             */
            order_column?: string | null;
            /**
             * Window
             * @description Walk-forward only: train on this many latest time points. By default on all earlier ones.
             */
            window?: number | null;
            /**
             * Gap
             * @description Walk-forward only: time points skipped between training and test.
             * @default 0
             */
            gap?: number;
            holdout?: components["schemas"]["Holdout-Input"] | null;
            /**
             * Random State
             * @default 42
             */
            random_state?: number;
            /**
             * N Permutations
             * @default 0
             */
            n_permutations?: number;
            /**
             * Permutations Suggested
             * @description Nobody chose `n_permutations`, so the dialog suggests it anew for a changed copy.
             * @default false
             */
            permutations_suggested?: boolean;
            /**
             * Leakage Check
             * @description Also run the common shortcuts, to show how much each would flatter this model.
             * @default false
             */
            leakage_check?: boolean;
            /**
             * Feature Curve
             * @description Also cross-validate with the best 1, 2, 3, 5 ... features, selected inside each fold.
             *     True selects them as `feature_selection` does, or else by ANOVA.
             * @default false
             */
            feature_curve?: boolean | components["schemas"]["FeatureCurve-Input"];
            /**
             * Unused
             * @description Ignored. Fields that were chosen and do not apply, such as a hold-out set for PCA. The
             *     dialog restores them in a changed copy.
             * @default {}
             */
            unused?: {
                [key: string]: unknown;
            };
        };
        /**
         * AnalysisRequest
         * @description Only `method` and `label_column` are needed. `analyses/check` fills in the rest.
         */
        "AnalysisRequest-Output": {
            /**
             * Method
             * @description A name from `GET /api/catalog`.
             * @example lda
             */
            method: string;
            /**
             * Label Column
             * @description What to predict. It is never also a feature. An unsupervised method only colours by it.
             */
            label_column: string | null;
            /**
             * Rows
             * @description 0-based rows of the table; all by default.
             */
            rows: number[] | null;
            /**
             * Exclusions
             * @description Rows left out on purpose, each with a reason for the report.
             * @default []
             */
            exclusions: components["schemas"]["Exclusion-Output"][];
            /**
             * Include Quality Controls
             * @description Train on and score the rows whose label or sample type says QC. PCA always plots them.
             * @default false
             */
            include_quality_controls: boolean;
            /**
             * Include Unlabelled
             * @description PCA keeps the rows whose label is empty. Other methods leave them out.
             * @default true
             */
            include_unlabelled: boolean;
            /**
             * Group Replicates
             * @description Replicates that the table does not declare. By default those that the measurements confirm;
             *     true adds doubtful ones; false keeps the table's samples. Resolved, it is the rule, false, or
             *     `undecided`: the table's samples, with a question open.
             */
            group_replicates: boolean | "undecided" | components["schemas"]["ByName-Output"] | components["schemas"]["Blocks-Output"] | components["schemas"]["Recordings-Output"] | null;
            /**
             * Features
             * @description Feature columns to use; all by default.
             */
            features: string[] | null;
            /**
             * Analyte Column
             * @description Calibration curves only: each value gets a curve. By default a column named like it.
             */
            analyte_column: string | null;
            /** @description Drift correction and filters, from the QC injections and the blanks. */
            quality_control: components["schemas"]["QualityControl-Output"] | null;
            /**
             * Average Replicates
             * @default false
             */
            average_replicates: boolean;
            /**
             * Preprocessing
             * @description Applied in order, before scaling.
             * @default []
             */
            preprocessing: (components["schemas"]["AxisRange-Output"] | components["schemas"]["CutOut-Output"] | components["schemas"]["Absorbance-Output"] | components["schemas"]["KubelkaMunk-Output"] | components["schemas"]["Despike-Output"] | components["schemas"]["Snv"] | components["schemas"]["Msc"] | components["schemas"]["Emsc-Output"] | components["schemas"]["SavitzkyGolay-Output"] | components["schemas"]["Baseline-Output"] | components["schemas"]["Detrend-Output"] | components["schemas"]["Normalize-Output"] | components["schemas"]["UnitLength"] | components["schemas"]["Log-Output"] | components["schemas"]["DropSparse-Output"] | components["schemas"]["Impute-Output"])[];
            /**
             * Scaling
             * @description By default `center` for spectra, otherwise `autoscale`.
             */
            scaling: ("autoscale" | "center" | "pareto" | "none") | null;
            feature_selection: components["schemas"]["FeatureSelection-Output"] | null;
            /**
             * Params
             * @description scikit-learn's names. A value fixes one, a list is a grid for nested CV, null the default.
             * @default {}
             */
            params: {
                [key: string]: number | string | (number | string)[] | null;
            };
            /** @description `auto` only: narrows or widens what it tries. */
            search: components["schemas"]["Search-Output"] | null;
            /**
             * Picked From
             * @description How many candidates a search picked this model from. The result is marked optimistic.
             */
            picked_from: number | null;
            /** @description The mark lasts while the request holds any of this. By default all of it was picked. */
            picked: components["schemas"]["Picked-Output"] | null;
            /** Cv Method */
            cv_method: ("group" | "stratified" | "kfold" | "stratified_group" | "leave_one_out" | "time_series" | "none") | null;
            /** Cv Folds */
            cv_folds: number | null;
            /**
             * Cv Repeats
             * @default 1
             */
            cv_repeats: number;
            /**
             * Group Column
             * @description Rows that share its value stay in one fold: a plate, day or batch. By default the sample.
             */
            group_column: string | null;
            /**
             * Order Column
             * @description Walk-forward only: the date or number that orders the rows. By default their table order.
             */
            order_column: string | null;
            /**
             * Window
             * @description Walk-forward only: train on this many latest time points. By default on all earlier ones.
             */
            window: number | null;
            /**
             * Gap
             * @description Walk-forward only: time points skipped between training and test.
             * @default 0
             */
            gap: number;
            holdout: components["schemas"]["Holdout-Output"] | null;
            /**
             * Random State
             * @default 42
             */
            random_state: number;
            /**
             * N Permutations
             * @default 0
             */
            n_permutations: number;
            /**
             * Permutations Suggested
             * @description Nobody chose `n_permutations`, so the dialog suggests it anew for a changed copy.
             * @default false
             */
            permutations_suggested: boolean;
            /**
             * Leakage Check
             * @description Also run the common shortcuts, to show how much each would flatter this model.
             * @default false
             */
            leakage_check: boolean;
            /**
             * Feature Curve
             * @description Also cross-validate with the best 1, 2, 3, 5 ... features, selected inside each fold.
             *     True selects them as `feature_selection` does, or else by ANOVA.
             * @default false
             */
            feature_curve: boolean | components["schemas"]["FeatureCurve-Output"];
            /**
             * Unused
             * @description Ignored. Fields that were chosen and do not apply, such as a hold-out set for PCA. The
             *     dialog restores them in a changed copy.
             * @default {}
             */
            unused: {
                [key: string]: unknown;
            };
        };
        /** AnalysisSummary */
        AnalysisSummary: {
            /** Id */
            id: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "completed" | "failed" | "cancelled";
            /**
             * Progress
             * @description From 0 to 1.
             */
            progress: number;
            /**
             * Error
             * @description Why it failed, in a sentence.
             */
            error: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Started At */
            started_at: string | null;
            /** Finished At */
            finished_at: string | null;
            /** Name */
            name: string;
            /** Experiment Id */
            experiment_id: string;
            /**
             * Revision Id
             * @description The table that it ran on. Later changes to the experiment do not touch it.
             */
            revision_id: string;
            /** Method */
            method: string;
            /** Label Column */
            label_column: string | null;
            /**
             * Headline
             * @description The main figure in a few words, once completed.
             */
            headline: string | null;
            /**
             * Summary
             * @description The answer in a few sentences, once completed.
             */
            summary: string | null;
            /** @description The answer while permutations run. It stays if they are cancelled or fail. */
            preliminary: components["schemas"]["Preliminary"] | null;
        };
        /** Answer */
        Answer: {
            /**
             * Predicted
             * @description Null for PCA, where no SIMCA class accepts it, where the reason is `unusable`, and where it
             *     is withheld.
             */
            predicted: string | number | null;
            /**
             * Scores
             * @description One per class, the highest winning.
             */
            scores: (number | null)[] | null;
            /**
             * Accepted
             * @description SIMCA: every class that accepts it.
             */
            accepted: string[] | null;
            /**
             * Votes
             * @description How many of a sample's replicates got each class, the verdict first.
             */
            votes: components["schemas"]["Vote"][] | null;
            /** @description Around `predicted`, as wide as 95% of the errors on held-out samples. */
            interval: components["schemas"]["Interval"] | null;
        };
        /**
         * Axis range
         * @description Keep only a stretch of the spectral axis.
         */
        "AxisRange-Input": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "axis_range";
            /** From */
            min?: number | null;
            /** To */
            max?: number | null;
        };
        /**
         * Axis range
         * @description Keep only a stretch of the spectral axis.
         */
        "AxisRange-Output": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "axis_range";
            /** From */
            min: number | null;
            /** To */
            max: number | null;
        };
        /** AxisSummary */
        AxisSummary: {
            /** Name */
            name: string;
            /** Unit */
            unit: string | null;
            /** First */
            first: number;
            /** Last */
            last: number;
            /**
             * Quantity
             * @description The kind of value, where the file says.
             */
            quantity: ("absorbance" | "transmittance" | "% transmittance" | "reflectance" | "% reflectance" | "Kubelka-Munk" | "counts" | "intensity") | null;
        };
        /** AxisTitle */
        "AxisTitle-Input": {
            /**
             * Name
             * @example Wavelength
             */
            name: string;
            /**
             * Unit
             * @example nm
             */
            unit?: string | null;
        };
        /** AxisTitle */
        "AxisTitle-Output": {
            /**
             * Name
             * @example Wavelength
             */
            name: string;
            /**
             * Unit
             * @example nm
             */
            unit: string | null;
        };
        /** Bars */
        Bars: {
            /**
             * Name
             * @description Marks of one name share an entry of the legend, and are hidden together.
             */
            name: string | null;
            /**
             * Class Name
             * @description The class whose colour it has, if `name` does not say.
             */
            class_name: string | null;
            style: components["schemas"]["Style"];
            /** X */
            x: number[];
            /** Y */
            y: number[];
            /** Z */
            z: number[] | null;
            /**
             * Hover
             * @description For each position. Null shows its coordinates, and an empty list nothing. A line may have
             *     one for all, which is shown with the coordinates.
             */
            hover: string[] | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "bars";
            /**
             * Width
             * @description In units of the x axis. They rise from zero.
             * @default 0.8
             */
            width: number;
            spans: components["schemas"]["Spans"] | null;
        };
        /**
         * Baseline correction
         * @description Subtract a baseline that runs beneath the peaks of each spectrum.
         */
        "Baseline-Input": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "baseline";
            /**
             * Baseline
             * @default als
             * @enum {string}
             */
            method?: "als" | "arpls" | "polynomial";
            /**
             * Stiffness (ALS, arPLS)
             * @default 100000
             */
            lam?: number;
            /**
             * Order (polynomial)
             * @default 2
             */
            order?: number;
            /**
             * Gaps in the axis
             * @default followed
             * @enum {string}
             */
            axis?: "followed" | "ignored";
        };
        /**
         * Baseline correction
         * @description Subtract a baseline that runs beneath the peaks of each spectrum.
         */
        "Baseline-Output": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "baseline";
            /**
             * Baseline
             * @default als
             * @enum {string}
             */
            method: "als" | "arpls" | "polynomial";
            /**
             * Stiffness (ALS, arPLS)
             * @default 100000
             */
            lam: number;
            /**
             * Order (polynomial)
             * @default 2
             */
            order: number;
            /**
             * Gaps in the axis
             * @default followed
             * @enum {string}
             */
            axis: "followed" | "ignored";
        };
        /**
         * Blocks
         * @description Every `n` consecutive rows are one sample.
         */
        "Blocks-Input": {
            /**
             * Kind
             * @default blocks
             * @constant
             */
            kind?: "blocks";
            /** N */
            n: number;
        };
        /**
         * Blocks
         * @description Every `n` consecutive rows are one sample.
         */
        "Blocks-Output": {
            /**
             * Kind
             * @default blocks
             * @constant
             */
            kind: "blocks";
            /** N */
            n: number;
        };
        /** Body_append_files */
        Body_append_files: {
            /**
             * Options
             * @description A JSON object that overrides what is worked out from the file.
             * @example
             */
            options?: string;
            /**
             * File
             * @description A zip counts as its files.
             */
            file?: string[];
            /**
             * Upload
             * @description In place of `file`: the id that `POST /api/uploads` gave.
             * @example
             */
            upload?: string;
        };
        /** Body_create_experiment */
        Body_create_experiment: {
            /**
             * Name
             * @description By default the name of the file, folder or zip.
             * @example
             */
            name?: string;
            /**
             * File
             * @description A zip counts as its files.
             */
            file?: string[];
            /**
             * Upload
             * @description In place of `file`: the id that `POST /api/uploads` gave.
             * @example
             */
            upload?: string;
            /**
             * Options
             * @description A JSON object that overrides what is worked out from the file.
             * @example
             */
            options?: string;
            /**
             * Plate Map
             * Format: binary
             * @description Plate-shaped grids, or a list of wells.
             */
            plate_map?: string;
        };
        /** Body_import_model */
        Body_import_model: {
            /**
             * File
             * Format: binary
             */
            file: string;
            /**
             * Name
             * @description By default the one in the file.
             * @example
             */
            name?: string;
        };
        /** Body_join_file */
        Body_join_file: {
            /**
             * File
             * Format: binary
             */
            file: string;
            /**
             * Options
             * @description A JSON object that overrides what is worked out from the file.
             * @example
             */
            options?: string;
        };
        /** Body_match_references */
        Body_match_references: {
            /**
             * File
             * Format: binary
             */
            file: string;
            /**
             * Column
             * @description By default named as the label.
             * @example
             */
            column?: string;
            /**
             * Repeated
             * @description For a name measured more than once.
             * @default skip
             * @enum {string}
             */
            repeated?: "skip" | "latest" | "all";
            /**
             * Prediction Id
             * @description Match only its samples.
             * @example
             */
            prediction_id?: string;
        };
        /** Body_preview_append */
        Body_preview_append: {
            /**
             * Options
             * @description A JSON object that overrides what is worked out from the file.
             * @example
             */
            options?: string;
            /**
             * File
             * @description A zip counts as its files.
             */
            file?: string[];
            /**
             * Upload
             * @description In place of `file`: the id that `POST /api/uploads` gave.
             * @example
             */
            upload?: string;
        };
        /** Body_preview_experiment */
        Body_preview_experiment: {
            /**
             * Name
             * @description By default the name of the file, folder or zip.
             * @example
             */
            name?: string;
            /**
             * File
             * @description A zip counts as its files.
             */
            file?: string[];
            /**
             * Upload
             * @description In place of `file`: the id that `POST /api/uploads` gave.
             * @example
             */
            upload?: string;
            /**
             * Options
             * @description A JSON object that overrides what is worked out from the file.
             * @example
             */
            options?: string;
            /**
             * Plate Map
             * Format: binary
             * @description Plate-shaped grids, or a list of wells.
             */
            plate_map?: string;
        };
        /** Body_preview_join */
        Body_preview_join: {
            /**
             * File
             * Format: binary
             */
            file: string;
            /**
             * Options
             * @description A JSON object that overrides what is worked out from the file.
             * @example
             */
            options?: string;
        };
        /** Body_preview_model_prediction */
        Body_preview_model_prediction: {
            /**
             * File
             * @description A zip counts as its files.
             */
            file?: string[];
            /**
             * Upload
             * @description In place of `file`: the id that `POST /api/uploads` gave.
             * @example
             */
            upload?: string;
            /**
             * Options
             * @description A JSON object that overrides what is worked out from the file.
             * @example
             */
            options?: string;
            /**
             * Plate Map
             * Format: binary
             * @description Plate-shaped grids, or a list of wells.
             */
            plate_map?: string;
        };
        /** Body_preview_prediction */
        Body_preview_prediction: {
            /**
             * File
             * @description A zip counts as its files.
             */
            file?: string[];
            /**
             * Upload
             * @description In place of `file`: the id that `POST /api/uploads` gave.
             * @example
             */
            upload?: string;
            /**
             * Options
             * @description A JSON object that overrides what is worked out from the file.
             * @example
             */
            options?: string;
            /**
             * Plate Map
             * Format: binary
             * @description Plate-shaped grids, or a list of wells.
             */
            plate_map?: string;
        };
        /** Body_preview_transfer */
        Body_preview_transfer: {
            /**
             * Original
             * @description The standards on the original instrument.
             */
            original?: string[];
            /**
             * Settings
             * @description JSON: `method`, `window`, `penalty`, `keep_suspects`.
             * @example
             */
            settings?: string;
            /**
             * File
             * @description A zip counts as its files.
             */
            file?: string[];
            /**
             * Upload
             * @description In place of `file`: the id that `POST /api/uploads` gave.
             * @example
             */
            upload?: string;
            /**
             * Options
             * @description A JSON object that overrides what is worked out from the file.
             * @example
             */
            options?: string;
            /**
             * Plate Map
             * Format: binary
             * @description Plate-shaped grids, or a list of wells.
             */
            plate_map?: string;
        };
        /** Body_read_back_files */
        Body_read_back_files: {
            /**
             * File
             * @description A zip counts as its files.
             */
            file?: string[];
            /**
             * Upload
             * @description In place of `file`: the id that `POST /api/uploads` gave.
             * @example
             */
            upload?: string;
            /**
             * Options
             * @description A JSON object that overrides what is worked out from the file.
             * @example
             */
            options?: string;
            /**
             * Plate Map
             * Format: binary
             * @description Plate-shaped grids, or a list of wells.
             */
            plate_map?: string;
        };
        /** Body_read_plate_map */
        Body_read_plate_map: {
            /**
             * File
             * Format: binary
             */
            file: string;
        };
        /** Body_send_files */
        Body_send_files: {
            /** File */
            file: string[];
        };
        /** Body_submit_model_prediction */
        Body_submit_model_prediction: {
            /**
             * Name
             * @description By default the files' names.
             * @example
             */
            name?: string;
            /**
             * Skip Unreadable
             * @description Leave out, with a note, the files that cannot be read.
             * @default false
             */
            skip_unreadable?: boolean;
            /**
             * File
             * @description A zip counts as its files.
             */
            file?: string[];
            /**
             * Upload
             * @description In place of `file`: the id that `POST /api/uploads` gave.
             * @example
             */
            upload?: string;
            /**
             * Options
             * @description A JSON object that overrides what is worked out from the file.
             * @example
             */
            options?: string;
            /**
             * Plate Map
             * Format: binary
             * @description Plate-shaped grids, or a list of wells.
             */
            plate_map?: string;
        };
        /** Body_submit_prediction */
        Body_submit_prediction: {
            /**
             * Name
             * @description By default the files' names.
             * @example
             */
            name?: string;
            /**
             * File
             * @description A zip counts as its files.
             */
            file?: string[];
            /**
             * Upload
             * @description In place of `file`: the id that `POST /api/uploads` gave.
             * @example
             */
            upload?: string;
            /**
             * Options
             * @description A JSON object that overrides what is worked out from the file.
             * @example
             */
            options?: string;
            /**
             * Plate Map
             * Format: binary
             * @description Plate-shaped grids, or a list of wells.
             */
            plate_map?: string;
        };
        /** Body_transfer_model */
        Body_transfer_model: {
            /**
             * Name
             * @description By default the model's, marked.
             * @example
             */
            name?: string;
            /**
             * Original
             * @description The standards on the original instrument.
             */
            original?: string[];
            /**
             * Settings
             * @description JSON: `method`, `window`, `penalty`, `keep_suspects`.
             * @example
             */
            settings?: string;
            /**
             * File
             * @description A zip counts as its files.
             */
            file?: string[];
            /**
             * Upload
             * @description In place of `file`: the id that `POST /api/uploads` gave.
             * @example
             */
            upload?: string;
            /**
             * Options
             * @description A JSON object that overrides what is worked out from the file.
             * @example
             */
            options?: string;
            /**
             * Plate Map
             * Format: binary
             * @description Plate-shaped grids, or a list of wells.
             */
            plate_map?: string;
        };
        /**
         * Boxes
         * @description `y` holds the medians.
         */
        Boxes: {
            /**
             * Name
             * @description Marks of one name share an entry of the legend, and are hidden together.
             */
            name: string | null;
            /**
             * Class Name
             * @description The class whose colour it has, if `name` does not say.
             */
            class_name: string | null;
            style: components["schemas"]["Style"];
            /** X */
            x: number[];
            /** Y */
            y: number[];
            /** Z */
            z: number[] | null;
            /**
             * Hover
             * @description For each position. Null shows its coordinates, and an empty list nothing. A line may have
             *     one for all, which is shown with the coordinates.
             */
            hover: string[] | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "boxes";
            /**
             * Width
             * @default 0.6
             */
            width: number;
            quartiles: components["schemas"]["Spans"];
            whiskers: components["schemas"]["Spans"];
        };
        /**
         * Branch
         * @description One merge of a dendrogram, as the four corners of its bracket.
         */
        Branch: {
            /**
             * Positions
             * @description 0 is the first row or column of the map.
             */
            positions: number[];
            /** Heights */
            heights: number[];
        };
        /**
         * ByName
         * @description Rows are one sample if a column's text agrees in these runs of letters or of digits.
         *
         *     `25_JamA01_1` has the runs 25, Jam, A, 01 and 1. They are counted from 0, or from the end as -1.
         *     A concentration such as `0.02 ppb` is one run.
         */
        "ByName-Input": {
            /**
             * Kind
             * @default name
             * @constant
             */
            kind?: "name";
            /** Column */
            column: string;
            /**
             * Start
             * @description The first run that counts.
             * @default 0
             */
            start?: number;
            /**
             * Stop
             * @description The first run that no longer counts.
             */
            stop?: number | null;
            /**
             * Skip
             * @description One run between them that does not count.
             */
            skip?: number | null;
        };
        /**
         * ByName
         * @description Rows are one sample if a column's text agrees in these runs of letters or of digits.
         *
         *     `25_JamA01_1` has the runs 25, Jam, A, 01 and 1. They are counted from 0, or from the end as -1.
         *     A concentration such as `0.02 ppb` is one run.
         */
        "ByName-Output": {
            /**
             * Kind
             * @default name
             * @constant
             */
            kind: "name";
            /** Column */
            column: string;
            /**
             * Start
             * @description The first run that counts.
             * @default 0
             */
            start: number;
            /**
             * Stop
             * @description The first run that no longer counts.
             */
            stop: number | null;
            /**
             * Skip
             * @description One run between them that does not count.
             */
            skip: number | null;
        };
        /** Catalog */
        Catalog: {
            /** Questions */
            questions: ("Classes or a quantity" | "Tell classes apart" | "Predict a quantity" | "Look for structure" | "Find the features that differ")[];
            /** Methods */
            methods: components["schemas"]["MethodChoice"][];
            /** Cv Methods */
            cv_methods: components["schemas"]["SchemeChoice"][];
            /** Steps */
            steps: components["schemas"]["Choice"][];
            /** Scalings */
            scalings: components["schemas"]["Choice"][];
            /** Selection Methods */
            selection_methods: components["schemas"]["Choice"][];
            /** Search Breadths */
            search_breadths: components["schemas"]["Choice"][];
            /**
             * Metrics
             * @description The first of a task is the headline's.
             */
            metrics: components["schemas"]["MetricChoice"][];
        };
        /**
         * Caveat
         * @description Why figures do not tell how unseen samples will fare.
         */
        Caveat: {
            /** Applies To */
            applies_to: ("cv" | "holdout")[];
            /**
             * Mark
             * @description A word or two, shown wherever such a figure stands alone.
             * @default optimistic
             */
            mark: string;
            /**
             * Sentence
             * @description For the answer.
             */
            sentence: string;
        };
        /**
         * Cells
         * @description A heat map. Entry [i][j] lies at y = i and x = j, and is on the figure's colour scale.
         */
        Cells: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "cells";
            /** Name */
            name: string | null;
            /** Values */
            values: number[][];
            /** Row Names */
            row_names: string[];
            /** Column Names */
            column_names: string[];
        };
        /** Choice */
        Choice: {
            /** Name */
            name: string;
            /** Label */
            label: string;
            /** Help */
            help: string;
            /**
             * Settings
             * @default []
             */
            settings: components["schemas"]["Setting"][];
        };
        /** Choices */
        Choices: {
            /**
             * Selected
             * @description The features of the final model, best first.
             */
            selected: string[];
            /**
             * Frequencies
             * @description Every feature that some fold chose, most often first, then by its mean rank.
             */
            frequencies: components["schemas"]["FeatureFrequency"][];
            /**
             * Stability
             * @description Nogueira's index: 1 when all folds choose the same set, about 0 for random sets.
             */
            stability: number | null;
        };
        /** ChosenMap */
        ChosenMap: {
            /**
             * Plates
             * @description By name.
             */
            plates: string[];
            map: components["schemas"]["PlateMap"];
        };
        /** ClassAcceptance */
        ClassAcceptance: {
            /** Label */
            label: string;
            /**
             * Score
             * @description Nh h / h0, over the critical value.
             */
            score: (number | null)[];
            /**
             * Residual
             * @description Nq q / q0, over the critical value.
             */
            residual: (number | null)[];
            /** N Components */
            n_components: number;
            /**
             * Score Freedom
             * @description Nh.
             */
            score_freedom: number;
            /**
             * Residual Freedom
             * @description Nq.
             */
            residual_freedom: number;
            training: components["schemas"]["AcceptanceRates"];
            cross_validation: components["schemas"]["AcceptanceRates"] | null;
            holdout: components["schemas"]["AcceptanceRates"] | null;
        };
        /**
         * ClassDistances
         * @description The class accepts a row whose two entries add up to 1 at most. Null: it has no model.
         */
        ClassDistances: {
            /** Label */
            label: string;
            /**
             * Score
             * @description Nh h / h0, over the critical value.
             */
            score: (number | null)[];
            /**
             * Residual
             * @description Nq q / q0, over the critical value.
             */
            residual: (number | null)[];
        };
        /** ClassFigures */
        ClassFigures: {
            /** Name */
            name: string;
            /** N */
            n: number;
            /** Sensitivity */
            sensitivity: number | null;
            /** Specificity */
            specificity: number | null;
            /** Precision */
            precision: number | null;
        };
        /** ClassGaps */
        ClassGaps: {
            /** Label */
            label: string;
            /** N Rows */
            n_rows: number;
            /** N Missing */
            n_missing: number;
        };
        /** ClassMetrics */
        ClassMetrics: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            task: "classification";
            /** N */
            n: number;
            /**
             * N Correct
             * @description With repeats, the mean over repeats.
             */
            n_correct: number;
            /** Accuracy */
            accuracy: number;
            /** Balanced Accuracy */
            balanced_accuracy: number | null;
            /** F1 Macro */
            f1_macro: number | null;
            /** Mcc */
            mcc: number | null;
            /** Kappa */
            kappa: number | null;
            /** Roc Auc */
            roc_auc: number | null;
            /**
             * Q2
             * @description Of the 0/1 responses of PLS-DA and OPLS-DA, over cross-validated rows.
             */
            q2: number | null;
            /**
             * Confusion Matrix
             * @description True class by predicted class, in the order of `classes`. With repeats, their sum.
             */
            confusion_matrix: number[][];
            /**
             * Unassigned
             * @description Per true class, how many no class accepted (SIMCA). They count as wrong.
             */
            unassigned: number[];
            /** Per Class */
            per_class: components["schemas"]["ClassFigures"][];
        } & {
            [key: string]: number | null;
        };
        /** ClassSize */
        ClassSize: {
            /** Name */
            name: string;
            /** N Rows */
            n_rows: number;
            /** N Samples */
            n_samples: number;
        };
        /**
         * ClusterAgreement
         * @description The clusters against the classes. A sample counts once, where most of its replicates lie.
         */
        ClusterAgreement: {
            /**
             * Counts
             * @description Samples by class, in the order of `classes`, and by cluster.
             */
            counts: number[][];
            /** N Samples */
            n_samples: number;
            /**
             * N Matched
             * @description In their class's cluster, when clusters and classes are paired one to one at their best.
             */
            n_matched: number;
            /**
             * Adjusted Rand
             * @description 1 when the clusters are the classes, about 0 by chance.
             */
            adjusted_rand: number;
        };
        /** Clustering */
        Clustering: {
            /**
             * Linkage
             * @description SciPy's matrix: the two branches that each merge joins, its height and its size.
             */
            linkage: number[][];
            /**
             * Leaves
             * @description The sample of each leaf, by index: the order of `training_predictions`.
             */
            leaves: string[];
            /**
             * Order
             * @description The leaves as the dendrogram lists them.
             */
            order: number[];
            /**
             * Clusters
             * @description Of each leaf. They count from 1, along the dendrogram.
             */
            clusters: number[];
            /** N Clusters */
            n_clusters: number;
            /** Cut Height */
            cut_height: number;
            /**
             * Cophenetic Correlation
             * @description Between the heights at which leaves join and their distances.
             */
            cophenetic_correlation: number | null;
            /**
             * N Split Samples
             * @description Those whose replicates lie in more than one cluster.
             */
            n_split_samples: number;
            /** @description Where the label holds classes. */
            agreement: components["schemas"]["ClusterAgreement"] | null;
        };
        /** ColorScale */
        ColorScale: {
            /**
             * Title
             * @description Of its colour bar. Null: it has none.
             */
            title: string | null;
            /**
             * Colors
             * @description At even steps from `low` to `high`.
             */
            colors: string[];
            /** Low */
            low: number;
            /** High */
            high: number;
        };
        /** ColumnSummary */
        ColumnSummary: {
            /** Name */
            name: string;
            /**
             * Role
             * @enum {string}
             */
            role: "sample" | "metadata" | "feature";
            /**
             * Numeric
             * @description Every cell is a number or missing.
             */
            numeric: boolean;
            /**
             * N Distinct
             * @description Different values, not counting empty cells.
             */
            n_distinct: number;
            /** N Missing */
            n_missing: number;
            /**
             * Values
             * @description The first 100 different values in table order. Empty for a feature.
             */
            values: components["schemas"]["ValueCount"][];
            /**
             * Generated
             * @description The reader added it in settling the samples, so no other column can be built from it.
             * @default false
             */
            generated: boolean;
            /**
             * Former Name
             * @description Its name in the file, if it was renamed or a description named it.
             */
            former_name: string | null;
            /**
             * Reason
             * @description Why a column of numbers was not proposed as a feature.
             */
            reason: string | null;
        };
        /**
         * Combined
         * @description The values of several columns, joined by a space.
         */
        Combined: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "combine";
            /** Name */
            name: string;
            /** Columns */
            columns: string[];
        };
        /**
         * CompactColumns
         * @description `columns` in an eighth of the space, for a table with very many.
         */
        CompactColumns: {
            /** Names */
            names: string[];
            /** N Distinct */
            n_distinct: number[];
            /** N Missing */
            n_missing: number[];
            /**
             * Others
             * @description By position, the columns that are more than a plain feature.
             */
            others: {
                [key: string]: components["schemas"]["ColumnSummary"];
            };
        };
        /** ComparedMethod */
        ComparedMethod: {
            /** Method */
            method: string;
            /** Label */
            label: string;
            /** @description Null if the method could not run, or its analysis was deleted. */
            analysis: components["schemas"]["AnalysisSummary"] | null;
            /**
             * Headline
             * @description That of its analysis. Like the standing, it outlives the analysis.
             */
            headline: string | null;
            /** @description Among the methods that have finished. */
            standing: components["schemas"]["Standing"] | null;
            /**
             * Reason
             * @description Why it has no standing, and will get none.
             */
            reason: string | null;
        };
        /** ComparisonChange */
        ComparisonChange: {
            /** Name */
            name: string;
        };
        /** ComparisonCheck */
        ComparisonCheck: {
            /** Methods */
            methods: components["schemas"]["MethodEstimate"][];
            /**
             * Estimated Seconds
             * @description Computing time on one core, for all methods.
             */
            estimated_seconds: number;
            /**
             * Seconds To Wait
             * @description On the workers' cores, if nothing else runs.
             */
            seconds_to_wait: number;
        };
        /** ComparisonDetail */
        ComparisonDetail: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Experiment Id */
            experiment_id: string;
            /** Revision Id */
            revision_id: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Status
             * @description `cancelled` if any analysis was; `failed` only if none completed.
             * @enum {string}
             */
            status: "queued" | "running" | "completed" | "failed" | "cancelled";
            /**
             * Progress
             * @description From 0 to 1.
             */
            progress: number;
            /**
             * Summary
             * @description The verdict in a few sentences, once every analysis has ended.
             */
            summary: string | null;
            /** @description The settings that all methods share, with the defaults filled in. */
            request: components["schemas"]["AnalysisRequest-Output"];
            /**
             * Metric
             * @enum {string}
             */
            metric: "balanced_accuracy" | "rmse";
            /**
             * Baseline
             * @description The metric for guessing, or for always answering the mean.
             */
            baseline: number | null;
            /**
             * Methods
             * @description Best first, then those under way, then those without a result.
             */
            methods: components["schemas"]["ComparedMethod"][];
            /** @description The scores with their intervals, once a method has finished. */
            figure: components["schemas"]["Figure"] | null;
            /** Notices */
            notices: components["schemas"]["Notice"][];
            /**
             * Seconds Left
             * @description An estimate, until every analysis has ended.
             */
            seconds_left: number | null;
        };
        /**
         * ComparisonRequest
         * @description An analysis request in which only `label_column` is needed.
         */
        ComparisonRequest: {
            /**
             * Method
             * @description Says whether the label holds classes or a quantity. `params` apply to this method alone.
             *     Without it, the label's values decide, as in `analyses/check`.
             * @default
             * @example lda
             */
            method?: string;
            /**
             * Label Column
             * @description What to predict. It is never also a feature. An unsupervised method only colours by it.
             */
            label_column?: string | null;
            /**
             * Rows
             * @description 0-based rows of the table; all by default.
             */
            rows?: number[] | null;
            /**
             * Exclusions
             * @description Rows left out on purpose, each with a reason for the report.
             * @default []
             */
            exclusions?: components["schemas"]["Exclusion-Input"][];
            /**
             * Include Quality Controls
             * @description Train on and score the rows whose label or sample type says QC. PCA always plots them.
             * @default false
             */
            include_quality_controls?: boolean;
            /**
             * Include Unlabelled
             * @description PCA keeps the rows whose label is empty. Other methods leave them out.
             * @default true
             */
            include_unlabelled?: boolean;
            /**
             * Group Replicates
             * @description Replicates that the table does not declare. By default those that the measurements confirm;
             *     true adds doubtful ones; false keeps the table's samples. Resolved, it is the rule, false, or
             *     `undecided`: the table's samples, with a question open.
             */
            group_replicates?: boolean | "undecided" | components["schemas"]["ByName-Input"] | components["schemas"]["Blocks-Input"] | components["schemas"]["Recordings-Input"] | null;
            /**
             * Features
             * @description Feature columns to use; all by default.
             */
            features?: string[] | null;
            /**
             * Analyte Column
             * @description Calibration curves only: each value gets a curve. By default a column named like it.
             */
            analyte_column?: string | null;
            /** @description Drift correction and filters, from the QC injections and the blanks. */
            quality_control?: components["schemas"]["QualityControl-Input"] | null;
            /**
             * Average Replicates
             * @default false
             */
            average_replicates?: boolean;
            /**
             * Preprocessing
             * @description Applied in order, before scaling.
             * @default []
             */
            preprocessing?: (components["schemas"]["AxisRange-Input"] | components["schemas"]["CutOut-Input"] | components["schemas"]["Absorbance-Input"] | components["schemas"]["KubelkaMunk-Input"] | components["schemas"]["Despike-Input"] | components["schemas"]["Snv"] | components["schemas"]["Msc"] | components["schemas"]["Emsc-Input"] | components["schemas"]["SavitzkyGolay-Input"] | components["schemas"]["Baseline-Input"] | components["schemas"]["Detrend-Input"] | components["schemas"]["Normalize-Input"] | components["schemas"]["UnitLength"] | components["schemas"]["Log-Input"] | components["schemas"]["DropSparse-Input"] | components["schemas"]["Impute-Input"])[];
            /**
             * Scaling
             * @description By default `center` for spectra, otherwise `autoscale`.
             */
            scaling?: ("autoscale" | "center" | "pareto" | "none") | null;
            feature_selection?: components["schemas"]["FeatureSelection-Input"] | null;
            /**
             * Params
             * @description scikit-learn's names. A value fixes one, a list is a grid for nested CV, null the default.
             * @default {}
             */
            params?: {
                [key: string]: number | string | (number | string)[] | null;
            };
            /** @description `auto` only: narrows or widens what it tries. */
            search?: components["schemas"]["Search-Input"] | null;
            /**
             * Picked From
             * @description How many candidates a search picked this model from. The result is marked optimistic.
             */
            picked_from?: number | null;
            /** @description The mark lasts while the request holds any of this. By default all of it was picked. */
            picked?: components["schemas"]["Picked-Input"] | null;
            /** Cv Method */
            cv_method?: ("group" | "stratified" | "kfold" | "stratified_group" | "leave_one_out" | "time_series" | "none") | null;
            /** Cv Folds */
            cv_folds?: number | null;
            /**
             * Cv Repeats
             * @default 1
             */
            cv_repeats?: number;
            /**
             * Group Column
             * @description Rows that share its value stay in one fold: a plate, day or batch. By default the sample.
             */
            group_column?: string | null;
            /**
             * Order Column
             * @description Walk-forward only: the date or number that orders the rows. By default their table order.
             */
            order_column?: string | null;
            /**
             * Window
             * @description Walk-forward only: train on this many latest time points. By default on all earlier ones.
             */
            window?: number | null;
            /**
             * Gap
             * @description Walk-forward only: time points skipped between training and test.
             * @default 0
             */
            gap?: number;
            holdout?: components["schemas"]["Holdout-Input"] | null;
            /**
             * Random State
             * @default 42
             */
            random_state?: number;
            /**
             * N Permutations
             * @default 0
             */
            n_permutations?: number;
            /**
             * Permutations Suggested
             * @description Nobody chose `n_permutations`, so the dialog suggests it anew for a changed copy.
             * @default false
             */
            permutations_suggested?: boolean;
            /**
             * Leakage Check
             * @description Also run the common shortcuts, to show how much each would flatter this model.
             * @default false
             */
            leakage_check?: boolean;
            /**
             * Feature Curve
             * @description Also cross-validate with the best 1, 2, 3, 5 ... features, selected inside each fold.
             *     True selects them as `feature_selection` does, or else by ANOVA.
             * @default false
             */
            feature_curve?: boolean | components["schemas"]["FeatureCurve-Input"];
            /**
             * Unused
             * @description Ignored. Fields that were chosen and do not apply, such as a hold-out set for PCA. The
             *     dialog restores them in a changed copy.
             * @default {}
             */
            unused?: {
                [key: string]: unknown;
            };
            /**
             * Methods
             * @description By default, every method for this kind of label.
             */
            methods?: string[] | null;
        };
        /** ComparisonSummary */
        ComparisonSummary: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Experiment Id */
            experiment_id: string;
            /** Revision Id */
            revision_id: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Status
             * @description `cancelled` if any analysis was; `failed` only if none completed.
             * @enum {string}
             */
            status: "queued" | "running" | "completed" | "failed" | "cancelled";
            /**
             * Progress
             * @description From 0 to 1.
             */
            progress: number;
            /**
             * Summary
             * @description The verdict in a few sentences, once every analysis has ended.
             */
            summary: string | null;
        };
        /** Contributions */
        Contributions: {
            /**
             * Format Version
             * @default 1
             * @constant
             */
            format_version: 1;
            /**
             * Index
             * @description In `training_predictions`.
             */
            index: number;
            /** Sample */
            sample: string;
            /**
             * T2
             * @description In the order of `model.features`. They sum to the row's T²; some may be negative.
             */
            t2: number[];
            /**
             * Q
             * @description The squared residuals, which sum to its Q.
             */
            q: number[];
        };
        /** ContributionsDetail */
        ContributionsDetail: {
            /**
             * Abridged
             * @description The whole length of each list that `abridge` has cut, by its path in `result`.
             * @default {}
             */
            abridged: {
                [key: string]: number;
            };
            /** Id */
            id: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "completed" | "failed" | "cancelled";
            /**
             * Progress
             * @description From 0 to 1.
             */
            progress: number;
            /**
             * Error
             * @description Why it failed, in a sentence.
             */
            error: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Started At */
            started_at: string | null;
            /** Finished At */
            finished_at: string | null;
            result: components["schemas"]["Contributions"] | null;
        };
        /** CorrectedStandard */
        CorrectedStandard: {
            /** Sample */
            sample: string;
            /**
             * Target
             * @description What `against` names.
             */
            target: string | number | null;
            /** Before */
            before: string | number | null;
            /**
             * After
             * @description Held out. For PCA, these two are distances.
             */
            after: string | number | null;
        };
        /** Credentials */
        Credentials: {
            /** Name */
            name: string;
            /** Password */
            password: string;
        };
        /** CrossValidation */
        CrossValidation: {
            /** Pooled */
            pooled: components["schemas"]["ClassMetrics"] | components["schemas"]["QuantityMetrics"];
            /**
             * Per Sample
             * @description Null when a sample holds several labels.
             */
            per_sample: (components["schemas"]["ClassMetrics"] | components["schemas"]["QuantityMetrics"]) | null;
            /** @description Around accuracy or RMSE: of `per_sample` where the headline counts samples, else `pooled`. */
            interval: components["schemas"]["Interval"] | null;
            /** Predictions */
            predictions: components["schemas"]["Prediction"][];
            /**
             * Sample Predictions
             * @description One verdict per sample and repeat; empty when `per_sample` is null.
             */
            sample_predictions: components["schemas"]["Prediction"][];
            /**
             * Method
             * @description The scheme that ran.
             * @enum {string}
             */
            method: "group" | "stratified" | "kfold" | "stratified_group" | "leave_one_out" | "time_series" | "none";
            /**
             * N Folds
             * @description Per repeat.
             */
            n_folds: number;
            /** N Repeats */
            n_repeats: number;
            /** Folds */
            folds: components["schemas"]["Fold"][];
            /**
             * Fold Mean
             * @description Null for a metric that any fold cannot define.
             */
            fold_mean: {
                [key: string]: number | null;
            };
            /** Fold Std */
            fold_std: {
                [key: string]: number | null;
            };
            /**
             * Verdict Unit
             * @enum {string}
             */
            verdict_unit: "sample" | "row";
            /**
             * Baseline
             * @description The figure of `interval` for always answering the largest class, or the mean.
             */
            baseline: number;
        };
        /** Curve */
        Curve: {
            /**
             * Features
             * @description Which features the values belong to, where the line was thinned.
             */
            features: number[] | null;
            /** Values */
            values: (number | null)[];
            /** Row */
            row: number;
            /** Sample */
            sample: string;
            /** Label */
            label: string;
        };
        /** CurveFigures */
        CurveFigures: {
            /** N Rows */
            n_rows: number;
            /** N Features */
            n_features: number;
            /**
             * Preprocessing
             * @description The steps that ran, with any filling of missing values that they needed. Empty if raw.
             */
            preprocessing: (components["schemas"]["AxisRange-Output"] | components["schemas"]["CutOut-Output"] | components["schemas"]["Absorbance-Output"] | components["schemas"]["KubelkaMunk-Output"] | components["schemas"]["Despike-Output"] | components["schemas"]["Snv"] | components["schemas"]["Msc"] | components["schemas"]["Emsc-Output"] | components["schemas"]["SavitzkyGolay-Output"] | components["schemas"]["Baseline-Output"] | components["schemas"]["Detrend-Output"] | components["schemas"]["Normalize-Output"] | components["schemas"]["UnitLength"] | components["schemas"]["Log-Output"] | components["schemas"]["DropSparse-Output"] | components["schemas"]["Impute-Output"])[];
            /**
             * Label Scale
             * @description The number behind each label, where the column is a quantity and not a set of classes.
             */
            label_scale: {
                [key: string]: number;
            } | null;
            /** @description Where the column is a set of classes. */
            palette: components["schemas"]["Palette"] | null;
            spectral_axis: components["schemas"]["FigureAxis"] | null;
            figure: components["schemas"]["Figure"];
            /** @description Of each class, where the rows are coloured by up to 60 classes. */
            means: components["schemas"]["Figure"] | null;
        };
        /** CurvePoint */
        CurvePoint: {
            /** K */
            k: number;
            /** Pooled */
            pooled: components["schemas"]["ClassMetrics"] | components["schemas"]["QuantityMetrics"];
            /** @description Around balanced accuracy or RMSE. */
            interval: components["schemas"]["Interval"] | null;
            /** Stability */
            stability: number | null;
            /** Most Chosen */
            most_chosen: components["schemas"]["FeatureFrequency"][];
        };
        /**
         * CurveResult
         * @description Of one signal against concentration.
         */
        CurveResult: {
            /**
             * Format Version
             * @default 2
             */
            format_version: number;
            request: components["schemas"]["AnalysisRequest-Output"];
            /**
             * Headline
             * @description The main figure in a few words, for lists.
             */
            headline: string;
            /**
             * Summary
             * @description The answer, in a few sentences.
             */
            summary: string;
            /** N Rows */
            n_rows: number;
            /** N Samples */
            n_samples: number;
            /** N Features */
            n_features: number;
            /** Classes */
            classes: string[] | null;
            /**
             * Training Predictions
             * @description One per row that the final model was fitted on. `predicted` is null if it predicts none.
             */
            training_predictions: components["schemas"]["Prediction"][];
            /**
             * Has Model
             * @description If not, there are no diagnostics or predictions, and `model` only names what was used.
             * @default true
             */
            has_model: boolean;
            model: components["schemas"]["FinalModel"];
            score_plot: components["schemas"]["ScorePlot"] | null;
            /** @description Where the request asks for quality control. */
            quality: components["schemas"]["QualityReport"] | null;
            /** @description Of a regression that was validated. */
            recovery: components["schemas"]["Recovery"] | null;
            /** @description Of `auto`. `cv` then scores the whole search, and `model` is its winner on all rows. */
            search: components["schemas"]["SearchResult"] | null;
            /** Notices */
            notices: components["schemas"]["Notice"][];
            provenance: components["schemas"]["Provenance"];
            /**
             * Task
             * @default exploration
             * @constant
             */
            task: "exploration";
            /** Score Kind */
            score_kind: null;
            /** Training */
            training: null;
            /** Cv */
            cv: null;
            /** Holdout */
            holdout: null;
            /** Permutation */
            permutation: null;
            /** Leakage */
            leakage: null;
            /** Feature Selection */
            feature_selection: null;
            /** Feature Curve */
            feature_curve: null;
            /** Fewest Features */
            fewest_features: null;
            /** Explained Variance */
            explained_variance: number[] | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "curve";
            /** @description The first of `curves`. */
            curve: components["schemas"]["FittedCurve"];
            /**
             * Curves
             * @description One for each analyte.
             */
            curves: components["schemas"]["FittedCurve"][];
            /**
             * Unknowns
             * @description The samples that have no concentration.
             */
            unknowns: components["schemas"]["ReadBack"][];
        };
        /** Curves */
        Curves: {
            /** N Rows */
            n_rows: number;
            /** N Features */
            n_features: number;
            /**
             * Preprocessing
             * @description The steps that ran, with any filling of missing values that they needed. Empty if raw.
             */
            preprocessing: (components["schemas"]["AxisRange-Output"] | components["schemas"]["CutOut-Output"] | components["schemas"]["Absorbance-Output"] | components["schemas"]["KubelkaMunk-Output"] | components["schemas"]["Despike-Output"] | components["schemas"]["Snv"] | components["schemas"]["Msc"] | components["schemas"]["Emsc-Output"] | components["schemas"]["SavitzkyGolay-Output"] | components["schemas"]["Baseline-Output"] | components["schemas"]["Detrend-Output"] | components["schemas"]["Normalize-Output"] | components["schemas"]["UnitLength"] | components["schemas"]["Log-Output"] | components["schemas"]["DropSparse-Output"] | components["schemas"]["Impute-Output"])[];
            /**
             * Label Scale
             * @description The number behind each label, where the column is a quantity and not a set of classes.
             */
            label_scale: {
                [key: string]: number;
            } | null;
            /** @description Where the column is a set of classes. */
            palette: components["schemas"]["Palette"] | null;
            spectral_axis: components["schemas"]["FigureAxis"] | null;
            /** Feature Names */
            feature_names: string[];
            /**
             * Positions
             * @description On the spectral axis, one per feature.
             */
            positions: number[] | null;
            /**
             * Gaps
             * @description The features that follow a gap in the axis, which no line should bridge.
             */
            gaps: number[];
            /** Value Title */
            value_title: string;
            /**
             * Curves
             * @description At most 300 rows: the spikiest, the most remote, and an even share of every class.
             */
            curves: components["schemas"]["Curve"][];
            /**
             * Means
             * @description Of all rows of each class; empty for a quantity, or with more than 60 classes.
             */
            means: components["schemas"]["MeanCurve"][];
        };
        /**
         * Cut out ranges
         * @description Leave out stretches of the axis, such as water bands: 1350-1450, 1800-1950.
         */
        "CutOut-Input": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "cut_out";
            /**
             * Ranges
             * @default
             */
            ranges?: string;
        };
        /**
         * Cut out ranges
         * @description Leave out stretches of the axis, such as water bands: 1350-1450, 1800-1950.
         */
        "CutOut-Output": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "cut_out";
            /**
             * Ranges
             * @default
             */
            ranges: string;
        };
        /**
         * Spike removal
         * @description Replace the narrow spikes that cosmic rays leave in Raman spectra.
         */
        "Despike-Input": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "despike";
            /**
             * Widest, in points
             * @default 2
             */
            width?: number;
            /**
             * Times the noise
             * @default 6
             */
            threshold?: number;
            /**
             * Gaps in the axis
             * @default followed
             * @enum {string}
             */
            axis?: "followed" | "ignored";
        };
        /**
         * Spike removal
         * @description Replace the narrow spikes that cosmic rays leave in Raman spectra.
         */
        "Despike-Output": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "despike";
            /**
             * Widest, in points
             * @default 2
             */
            width: number;
            /**
             * Times the noise
             * @default 6
             */
            threshold: number;
            /**
             * Gaps in the axis
             * @default followed
             * @enum {string}
             */
            axis: "followed" | "ignored";
        };
        /**
         * Detrend
         * @description Subtract the polynomial that best fits each whole spectrum. It lowers peaks too.
         */
        "Detrend-Input": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "detrend";
            /**
             * Polynomial order
             * @default 2
             */
            order?: number;
            /**
             * Gaps in the axis
             * @default followed
             * @enum {string}
             */
            axis?: "followed" | "ignored";
        };
        /**
         * Detrend
         * @description Subtract the polynomial that best fits each whole spectrum. It lowers peaks too.
         */
        "Detrend-Output": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "detrend";
            /**
             * Polynomial order
             * @default 2
             */
            order: number;
            /**
             * Gaps in the axis
             * @default followed
             * @enum {string}
             */
            axis: "followed" | "ignored";
        };
        /** Diagnostics */
        Diagnostics: {
            /**
             * Format Version
             * @default 1
             * @constant
             */
            format_version: 1;
            loadings: components["schemas"]["Loadings"] | null;
            outliers: components["schemas"]["Outliers"] | null;
            /**
             * Roc
             * @description Only from predictions for held-out rows.
             */
            roc: components["schemas"]["Roc"][];
            /**
             * Acceptance
             * @description SIMCA only. The distances are those of the training rows from the final model.
             */
            acceptance: components["schemas"]["ClassAcceptance"][] | null;
            unlabelled: components["schemas"]["Unlabelled"] | null;
        };
        /** DiagnosticsDetail */
        DiagnosticsDetail: {
            /**
             * Abridged
             * @description The whole length of each list that `abridge` has cut, by its path in `result`.
             * @default {}
             */
            abridged: {
                [key: string]: number;
            };
            /** Id */
            id: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "completed" | "failed" | "cancelled";
            /**
             * Progress
             * @description From 0 to 1.
             */
            progress: number;
            /**
             * Error
             * @description Why it failed, in a sentence.
             */
            error: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Started At */
            started_at: string | null;
            /** Finished At */
            finished_at: string | null;
            result: components["schemas"]["Diagnostics"] | null;
        };
        /**
         * DraftRequest
         * @description An analysis request that may leave the method open.
         */
        DraftRequest: {
            /**
             * Method
             * @description By default LDA for classes, PLS for a quantity, and PCA without a label.
             * @default
             * @example lda
             */
            method?: string;
            /**
             * Label Column
             * @description What to predict. It is never also a feature. An unsupervised method only colours by it.
             */
            label_column?: string | null;
            /**
             * Rows
             * @description 0-based rows of the table; all by default.
             */
            rows?: number[] | null;
            /**
             * Exclusions
             * @description Rows left out on purpose, each with a reason for the report.
             * @default []
             */
            exclusions?: components["schemas"]["Exclusion-Input"][];
            /**
             * Include Quality Controls
             * @description Train on and score the rows whose label or sample type says QC. PCA always plots them.
             * @default false
             */
            include_quality_controls?: boolean;
            /**
             * Include Unlabelled
             * @description PCA keeps the rows whose label is empty. Other methods leave them out.
             * @default true
             */
            include_unlabelled?: boolean;
            /**
             * Group Replicates
             * @description Replicates that the table does not declare. By default those that the measurements confirm;
             *     true adds doubtful ones; false keeps the table's samples. Resolved, it is the rule, false, or
             *     `undecided`: the table's samples, with a question open.
             */
            group_replicates?: boolean | "undecided" | components["schemas"]["ByName-Input"] | components["schemas"]["Blocks-Input"] | components["schemas"]["Recordings-Input"] | null;
            /**
             * Features
             * @description Feature columns to use; all by default.
             */
            features?: string[] | null;
            /**
             * Analyte Column
             * @description Calibration curves only: each value gets a curve. By default a column named like it.
             */
            analyte_column?: string | null;
            /** @description Drift correction and filters, from the QC injections and the blanks. */
            quality_control?: components["schemas"]["QualityControl-Input"] | null;
            /**
             * Average Replicates
             * @default false
             */
            average_replicates?: boolean;
            /**
             * Preprocessing
             * @description Applied in order, before scaling.
             * @default []
             */
            preprocessing?: (components["schemas"]["AxisRange-Input"] | components["schemas"]["CutOut-Input"] | components["schemas"]["Absorbance-Input"] | components["schemas"]["KubelkaMunk-Input"] | components["schemas"]["Despike-Input"] | components["schemas"]["Snv"] | components["schemas"]["Msc"] | components["schemas"]["Emsc-Input"] | components["schemas"]["SavitzkyGolay-Input"] | components["schemas"]["Baseline-Input"] | components["schemas"]["Detrend-Input"] | components["schemas"]["Normalize-Input"] | components["schemas"]["UnitLength"] | components["schemas"]["Log-Input"] | components["schemas"]["DropSparse-Input"] | components["schemas"]["Impute-Input"])[];
            /**
             * Scaling
             * @description By default `center` for spectra, otherwise `autoscale`.
             */
            scaling?: ("autoscale" | "center" | "pareto" | "none") | null;
            feature_selection?: components["schemas"]["FeatureSelection-Input"] | null;
            /**
             * Params
             * @description scikit-learn's names. A value fixes one, a list is a grid for nested CV, null the default.
             * @default {}
             */
            params?: {
                [key: string]: number | string | (number | string)[] | null;
            };
            /** @description `auto` only: narrows or widens what it tries. */
            search?: components["schemas"]["Search-Input"] | null;
            /**
             * Picked From
             * @description How many candidates a search picked this model from. The result is marked optimistic.
             */
            picked_from?: number | null;
            /** @description The mark lasts while the request holds any of this. By default all of it was picked. */
            picked?: components["schemas"]["Picked-Input"] | null;
            /** Cv Method */
            cv_method?: ("group" | "stratified" | "kfold" | "stratified_group" | "leave_one_out" | "time_series" | "none") | null;
            /** Cv Folds */
            cv_folds?: number | null;
            /**
             * Cv Repeats
             * @default 1
             */
            cv_repeats?: number;
            /**
             * Group Column
             * @description Rows that share its value stay in one fold: a plate, day or batch. By default the sample.
             */
            group_column?: string | null;
            /**
             * Order Column
             * @description Walk-forward only: the date or number that orders the rows. By default their table order.
             */
            order_column?: string | null;
            /**
             * Window
             * @description Walk-forward only: train on this many latest time points. By default on all earlier ones.
             */
            window?: number | null;
            /**
             * Gap
             * @description Walk-forward only: time points skipped between training and test.
             * @default 0
             */
            gap?: number;
            holdout?: components["schemas"]["Holdout-Input"] | null;
            /**
             * Random State
             * @default 42
             */
            random_state?: number;
            /**
             * N Permutations
             * @default 0
             */
            n_permutations?: number;
            /**
             * Permutations Suggested
             * @description Nobody chose `n_permutations`, so the dialog suggests it anew for a changed copy.
             * @default false
             */
            permutations_suggested?: boolean;
            /**
             * Leakage Check
             * @description Also run the common shortcuts, to show how much each would flatter this model.
             * @default false
             */
            leakage_check?: boolean;
            /**
             * Feature Curve
             * @description Also cross-validate with the best 1, 2, 3, 5 ... features, selected inside each fold.
             *     True selects them as `feature_selection` does, or else by ANOVA.
             * @default false
             */
            feature_curve?: boolean | components["schemas"]["FeatureCurve-Input"];
            /**
             * Unused
             * @description Ignored. Fields that were chosen and do not apply, such as a hold-out set for PCA. The
             *     dialog restores them in a changed copy.
             * @default {}
             */
            unused?: {
                [key: string]: unknown;
            };
        };
        /**
         * Drop features with many gaps
         * @description Drop each feature that is missing in too many of the training rows.
         */
        "DropSparse-Input": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "drop_sparse";
            /**
             * Most missing (%)
             * @default 20
             */
            percent?: number;
        };
        /**
         * Drop features with many gaps
         * @description Drop each feature that is missing in too many of the training rows.
         */
        "DropSparse-Output": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "drop_sparse";
            /**
             * Most missing (%)
             * @default 20
             */
            percent: number;
        };
        /**
         * Ellipse
         * @description A class's 95% data ellipse on two axes follows from its mean and covariance there.
         */
        Ellipse: {
            /** Label */
            label: string;
            /** Mean */
            mean: number[];
            /** Covariance */
            covariance: number[][];
            /**
             * Radius
             * @description sqrt(chi2(0.95; 2)), in standard deviations.
             */
            radius: number;
        };
        /**
         * EMSC
         * @description Extended MSC: also removes a curved baseline from each spectrum.
         */
        "Emsc-Input": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "emsc";
            /**
             * Polynomial order
             * @default 2
             */
            order?: number;
        };
        /**
         * EMSC
         * @description Extended MSC: also removes a curved baseline from each spectrum.
         */
        "Emsc-Output": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "emsc";
            /**
             * Polynomial order
             * @default 2
             */
            order: number;
        };
        /** ErrorBody */
        ErrorBody: {
            /**
             * Detail
             * @description What went wrong, in a sentence.
             */
            detail: string;
            /**
             * Errors
             * @description The same, field by field.
             */
            errors: components["schemas"]["Problem"][];
        };
        /**
         * Evaluation
         * @description A model's record on rows that it never saw.
         */
        Evaluation: {
            /** Pooled */
            pooled: components["schemas"]["ClassMetrics"] | components["schemas"]["QuantityMetrics"];
            /**
             * Per Sample
             * @description Null when a sample holds several labels.
             */
            per_sample: (components["schemas"]["ClassMetrics"] | components["schemas"]["QuantityMetrics"]) | null;
            /** @description Around accuracy or RMSE: of `per_sample` where the headline counts samples, else `pooled`. */
            interval: components["schemas"]["Interval"] | null;
            /** Predictions */
            predictions: components["schemas"]["Prediction"][];
            /**
             * Sample Predictions
             * @description One verdict per sample and repeat; empty when `per_sample` is null.
             */
            sample_predictions: components["schemas"]["Prediction"][];
        };
        /**
         * EveryNRows
         * @description Numbers the blocks of `n` consecutive rows.
         */
        EveryNRows: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "every";
            /** Name */
            name: string;
            /** N */
            n: number;
        };
        /** Example */
        Example: {
            /** Key */
            key: string;
            /** Name */
            name: string;
            /** Description */
            description: string;
            /** Credit */
            credit: string;
            /** Simulated */
            simulated: boolean;
            /** Suggested Label */
            suggested_label: string;
        };
        /** Exclusion */
        "Exclusion-Input": {
            /** Row */
            row: number;
            /**
             * Reason
             * @default
             */
            reason?: string;
            /**
             * After Fit
             * @description It was picked from the results of a fitted model.
             * @default false
             */
            after_fit?: boolean;
        };
        /** Exclusion */
        "Exclusion-Output": {
            /** Row */
            row: number;
            /**
             * Reason
             * @default
             */
            reason: string;
            /**
             * After Fit
             * @description It was picked from the results of a fitted model.
             * @default false
             */
            after_fit: boolean;
        };
        /**
         * ExperimentChange
         * @description A change of `options` or `roles` reads the files again and makes a revision.
         */
        ExperimentChange: {
            /** Name */
            name?: string | null;
            /** Shared */
            shared?: boolean | null;
            /** @description Replaces all the options, but for `percent`, which stays unless it is given. */
            options?: components["schemas"]["ImportOptions-Input"] | null;
            /**
             * Based On
             * @description The id of the revision whose options were edited. Only what differs from those is applied, so
             *     that changes made since are kept.
             */
            based_on?: string | null;
            /**
             * Roles
             * @description Changes these roles and keeps the other options.
             */
            roles?: {
                [key: string]: "sample" | "metadata" | "feature";
            } | null;
        };
        /** ExperimentDetail */
        ExperimentDetail: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Revision Id */
            revision_id: string;
            /** N Rows */
            n_rows: number;
            /** N Samples */
            n_samples: number;
            /** N Features */
            n_features: number;
            /** Owner */
            owner: string | null;
            /** Shared */
            shared: boolean;
            /** Can Edit */
            can_edit: boolean;
            /**
             * Credit
             * @description Where the data of an example came from.
             */
            credit: string | null;
            /**
             * N Missing
             * @description Missing values among the features.
             */
            n_missing: number;
            /** Sample Column */
            sample_column: string | null;
            /**
             * Suggested Label
             * @description The column most likely to be what the user wants to predict.
             */
            suggested_label: string | null;
            /** @description Set when the features are a spectrum. */
            axis: components["schemas"]["AxisSummary"] | null;
            /** Columns */
            columns: components["schemas"]["ColumnSummary"][];
            /**
             * N Plates
             * @description How many plates the rows were made from.
             * @default 0
             */
            n_plates: number;
            compact_columns: components["schemas"]["CompactColumns"] | null;
            /** Revision Number */
            revision_number: number;
            options: components["schemas"]["ImportOptions-Output"];
            /** Files */
            files: components["schemas"]["FileRecord"][];
            /** Notes */
            notes: components["schemas"]["Note"][];
        };
        /** ExperimentSummary */
        ExperimentSummary: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Revision Id */
            revision_id: string;
            /** N Rows */
            n_rows: number;
            /** N Samples */
            n_samples: number;
            /** N Features */
            n_features: number;
            /** Owner */
            owner: string | null;
            /** Shared */
            shared: boolean;
            /** Can Edit */
            can_edit: boolean;
            /**
             * Credit
             * @description Where the data of an example came from.
             */
            credit: string | null;
        };
        /**
         * ExternalTest
         * @description On every row that is not `untested`. Where an answer is withheld, `extrapolated` counts.
         */
        ExternalTest: {
            /** Pooled */
            pooled: components["schemas"]["ClassMetrics"] | components["schemas"]["QuantityMetrics"];
            /**
             * Per Sample
             * @description Null when a sample holds several labels.
             */
            per_sample: (components["schemas"]["ClassMetrics"] | components["schemas"]["QuantityMetrics"]) | null;
            /** @description Around accuracy or RMSE: of `per_sample` where the headline counts samples, else `pooled`. */
            interval: components["schemas"]["Interval"] | null;
            /** Predictions */
            predictions: components["schemas"]["Prediction"][];
            /**
             * Sample Predictions
             * @description One verdict per sample and repeat; empty when `per_sample` is null.
             */
            sample_predictions: components["schemas"]["Prediction"][];
            /**
             * Unknown Classes
             * @description They follow the model's classes in the confusion matrix, and count as wrong.
             */
            unknown_classes: string[];
            /**
             * Training Names
             * @description The samples that share their name with a training sample.
             */
            training_names: string[];
        };
        /**
         * FeatureCurve
         * @description How the curve selects: by default as `feature_selection`, or else stepwise and by sensor.
         */
        "FeatureCurve-Input": {
            /** Method */
            method?: string | null;
            /** By Sensor */
            by_sensor?: boolean | null;
        };
        /**
         * FeatureCurve
         * @description How the curve selects: by default as `feature_selection`, or else stepwise and by sensor.
         */
        "FeatureCurve-Output": {
            /** Method */
            method: string | null;
            /** By Sensor */
            by_sensor: boolean | null;
        };
        /** FeatureFrequency */
        FeatureFrequency: {
            /** Name */
            name: string;
            /**
             * Frequency
             * @description The share of training folds that chose it.
             */
            frequency: number;
            /**
             * Position
             * @description On the spectral axis.
             */
            position: number | null;
        };
        /** FeatureGaps */
        FeatureGaps: {
            /** Feature */
            feature: string;
            /** Position */
            position: number | null;
            /** N Missing */
            n_missing: number;
        };
        /** FeatureQuality */
        FeatureQuality: {
            /** Name */
            name: string;
            /** Raw Rsd */
            raw_rsd: number | null;
            /**
             * Rsd
             * @description After any drift correction, each QC having been corrected from the other QCs.
             */
            rsd: number | null;
            /** Missing */
            missing: number;
            /**
             * Blank Ratio
             * @description Null without the blank filter, or where no blank has the feature.
             */
            blank_ratio: number | null;
            /**
             * Removed By
             * @description The first filter that it fails.
             */
            removed_by: ("missing" | "blank" | "rsd") | null;
        };
        /** FeatureSelection */
        "FeatureSelection-Input": {
            /**
             * Method
             * @description A name from `GET /api/catalog`.
             * @default anova
             */
            method?: string;
            /**
             * K
             * @description How many features, sensors or intervals to keep. A list is a grid; omitted, k is tuned.
             */
            k?: number | number[] | null;
            /**
             * Scope
             * @description `all_rows` selects once before cross-validation, and the result is marked optimistic.
             * @default inside_folds
             * @enum {string}
             */
            scope?: "inside_folds" | "all_rows";
            /**
             * By Sensor
             * @description Keep or drop a sensor's channels and times together. `k` then counts sensors.
             * @default false
             */
            by_sensor?: boolean;
            /**
             * N Intervals
             * @description For `intervals`: how many to cut the axis into. By default 20, or one per ten points.
             */
            n_intervals?: number | null;
        };
        /** FeatureSelection */
        "FeatureSelection-Output": {
            /**
             * Method
             * @description A name from `GET /api/catalog`.
             * @default anova
             */
            method: string;
            /**
             * K
             * @description How many features, sensors or intervals to keep. A list is a grid; omitted, k is tuned.
             */
            k: number | number[] | null;
            /**
             * Scope
             * @description `all_rows` selects once before cross-validation, and the result is marked optimistic.
             * @default inside_folds
             * @enum {string}
             */
            scope: "inside_folds" | "all_rows";
            /**
             * By Sensor
             * @description Keep or drop a sensor's channels and times together. `k` then counts sensors.
             * @default false
             */
            by_sensor: boolean;
            /**
             * N Intervals
             * @description For `intervals`: how many to cut the axis into. By default 20, or one per ten points.
             */
            n_intervals: number | null;
        };
        /**
         * FeatureTest
         * @description A figure is null where the design has none, or the feature's values cannot give it.
         */
        FeatureTest: {
            /** Name */
            name: string;
            /**
             * N
             * @description The samples that took part.
             */
            n: number;
            /** Statistic */
            statistic: number | null;
            /** P Value */
            p_value: number | null;
            /**
             * Q Value
             * @description Benjamini-Hochberg, over the features that have a p-value.
             */
            q_value: number | null;
            /** Effect Size */
            effect_size: number | null;
            /**
             * Difference
             * @description Between the means of `higher` and `lower`; with two classes, the second minus the first.
             */
            difference: number | null;
            /**
             * Fold Change
             * @description The same two as a ratio. After a logarithm, that of the geometric means before it.
             */
            fold_change: number | null;
            /**
             * Auc
             * @description The chance that a sample of the one class exceeds a sample of the other.
             */
            auc: number | null;
            /**
             * Higher
             * @description The class with the highest mean or, in a rank test, mean rank.
             */
            higher: string | null;
            /** Lower */
            lower: string | null;
            /**
             * Slope
             * @description Against a quantity.
             */
            slope: number | null;
        };
        /**
         * FewestFeatures
         * @description The feature curve's answer.
         */
        FewestFeatures: {
            /**
             * Unit
             * @description What the curve's `k` counts.
             * @enum {string}
             */
            unit: "feature" | "sensor" | "interval";
            /** N All */
            n_all: number;
            /**
             * K
             * @description The fewest that do as well as the best point. Null if no point clearly beats guessing.
             */
            k: number | null;
            /**
             * Selected
             * @description Those that all modelled rows choose, best first. Empty if all are needed.
             */
            selected: string[];
            /** Sentence */
            sentence: string;
        };
        /** Figure */
        Figure: {
            /** Title */
            title: string;
            /** Caption */
            caption: string;
            x: components["schemas"]["FigureAxis"];
            y: components["schemas"]["FigureAxis"];
            z: components["schemas"]["FigureAxis"] | null;
            /**
             * Marks
             * @description Later ones are drawn over earlier ones.
             */
            marks: (components["schemas"]["Points"] | components["schemas"]["Line"] | components["schemas"]["Bars"] | components["schemas"]["Labels"] | components["schemas"]["Tree"] | components["schemas"]["Boxes"] | components["schemas"]["Spots"] | components["schemas"]["Cells"] | components["schemas"]["Matrix"])[];
            /**
             * Guides
             * @default []
             */
            guides: components["schemas"]["Guide"][];
            /**
             * Legend
             * @description The names of the marks to list, in order.
             * @default []
             */
            legend: string[];
            /** Legend Title */
            legend_title: string | null;
            color_scale: components["schemas"]["ColorScale"] | null;
            /**
             * Wide
             * @description It needs the whole width of a printed page.
             * @default false
             */
            wide: boolean;
            /**
             * Height
             * @description If it needs a height of its own. In print it is drawn as tall as a page allows.
             */
            height: number | null;
            /**
             * Square
             * @description A unit is as long on both axes.
             * @default false
             */
            square: boolean;
            /**
             * Controls
             * @default []
             */
            controls: components["schemas"]["FigureControl"][];
        };
        /** FigureAxis */
        FigureAxis: {
            /** Title */
            title: string;
            /**
             * Scale
             * @description Categories are `ticks` at 0, 1, 2 and so on.
             * @default linear
             * @enum {string}
             */
            scale: "linear" | "log" | "category";
            /**
             * Format
             * @description `percent` shows the value 0.5 as 50%.
             * @default number
             * @enum {string}
             */
            format: "number" | "integer" | "percent";
            /**
             * Reversed
             * @default false
             */
            reversed: boolean;
            /**
             * Range
             * @description Low and high, on a linear scale. By default, whatever holds the marks and guides.
             */
            range: number[] | null;
            /**
             * Zero
             * @description Zero is in view; `ruled` also draws a line there.
             */
            zero: ("shown" | "ruled") | null;
            /** Ticks */
            ticks: components["schemas"]["Tick"][] | null;
            /**
             * Side
             * @description Where it is drawn. `opposite` is for the y axis: on the right.
             * @default usual
             * @enum {string}
             */
            side: "usual" | "opposite" | "none";
            /**
             * Of Classes
             * @description Its categories are classes, which an author may rename and reorder.
             * @default false
             */
            of_classes: boolean;
            /**
             * Thinned
             * @description For an x axis of categories with marks right on them: names that overlap are skipped.
             * @default false
             */
            thinned: boolean;
        };
        /**
         * FigureControl
         * @description An option that changes this figure.
         */
        FigureControl: {
            /** Option */
            option: string;
            /** Label */
            label: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "list" | "switch" | "tick" | "several";
            /** Values */
            values: string[];
            /**
             * Texts
             * @description What each of `values` is called.
             */
            texts: string[];
            /** Chosen */
            chosen: string[];
        };
        /**
         * FigureDetail
         * @description The state is that of the work which the figure waits for.
         */
        FigureDetail: {
            /** Id */
            id: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "completed" | "failed" | "cancelled";
            /**
             * Progress
             * @description From 0 to 1.
             */
            progress: number;
            /**
             * Error
             * @description Why it failed, in a sentence.
             */
            error: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Started At */
            started_at: string | null;
            /** Finished At */
            finished_at: string | null;
            result: components["schemas"]["Figure"] | null;
        };
        /**
         * FigureOptions
         * @description A figure ignores those that do not bear on it. Its `controls` give the possible values.
         */
        FigureOptions: {
            /**
             * Source
             * @description Whose predictions are scored.
             */
            source?: ("cross_validation" | "holdout" | "training" | "external") | null;
            /** Unit */
            unit?: ("sample" | "row") | null;
            /**
             * Out Of Fold
             * @description Place each row by the fold that held it out.
             * @default false
             */
            out_of_fold?: boolean;
            /** Dimensions */
            dimensions?: number | null;
            /**
             * X
             * @description An axis of the score plot, such as PC1; likewise `y` and `z`.
             */
            x?: string | null;
            /** Y */
            y?: string | null;
            /** Z */
            z?: string | null;
            /**
             * Color By
             * @description Any column of the table. By default the label.
             */
            color_by?: string | null;
            /**
             * Unlabelled
             * @description Place the rows that have no label on a supervised model's axes.
             */
            unlabelled?: boolean | null;
            /** Biplot */
            biplot?: boolean | null;
            /** Ellipses */
            ellipses?: boolean | null;
            /**
             * Names
             * @description What to write on the score plot.
             */
            names?: ("none" | "classes" | "samples") | null;
            /**
             * Axes
             * @description Those whose loadings are drawn.
             * @default []
             */
            axes?: string[];
            /** Weight */
            weight?: ("vip" | "importance" | "coefficient") | null;
            /**
             * Label
             * @description The class whose coefficients or acceptance are drawn.
             */
            label?: string | null;
            /**
             * Analyte
             * @description The one whose calibration curve is drawn.
             */
            analyte?: string | null;
            /** Logarithmic */
            logarithmic?: boolean | null;
            /** Statistic */
            statistic?: ("t2" | "q") | null;
            /** Stage */
            stage?: ("raw" | "preprocessed") | null;
            /**
             * Feature
             * @description The one whose samples are drawn.
             */
            feature?: string | null;
            /**
             * Measure
             * @description The volcano plot's x axis.
             */
            measure?: ("fold_change" | "effect_size") | null;
            /**
             * View
             * @description Of the fingerprint.
             */
            view?: ("spots" | "bars" | "radar") | null;
            /**
             * Classes
             * @description Those whose fingerprints are drawn.
             * @default []
             */
            classes?: string[];
            /** Spread */
            spread?: ("sd" | "se" | "interval") | null;
            /** Standardised */
            standardised?: boolean | null;
            /**
             * Against
             * @description What the difference map subtracts: `zero`, `mean`, or `class:` and the name of one.
             */
            against?: string | null;
        };
        /** FigureToPrint */
        FigureToPrint: {
            /**
             * Format
             * @default pdf
             * @enum {string}
             */
            format?: "svg" | "pdf" | "png" | "tiff";
            /**
             * Width Mm
             * @description By default 85, a single column, or 178 for a figure that needs a double one.
             */
            width_mm?: number | null;
            /**
             * Type Size
             * @description In points.
             * @default 8
             */
            type_size?: number;
            /**
             * Dpi
             * @description For PNG and TIFF.
             * @default 600
             */
            dpi?: number;
            /**
             * Titled
             * @description With its title above it.
             * @default false
             */
            titled?: boolean;
            /**
             * Renamed
             * @description What to write in place of a title, an axis's name or a class's.
             * @default {}
             */
            renamed?: {
                [key: string]: string;
            };
            /**
             * Colors
             * @description By class, such as `#0072b2`.
             * @default {}
             */
            colors?: {
                [key: string]: string;
            };
            /**
             * Order
             * @description These classes come first, in legends and along axes.
             * @default []
             */
            order?: string[];
            /**
             * Height Mm
             * @description With the legend. By default, what suits the figure.
             */
            height_mm?: number | null;
            /** X Range */
            x_range?: number[] | null;
            /** Y Range */
            y_range?: number[] | null;
            /**
             * Hidden
             * @description Entries of the legend to leave out, with their marks.
             * @default []
             */
            hidden?: string[];
            /**
             * Turn
             * @description Where a 3-D plot is seen from, in degrees; likewise `tilt`.
             * @default 30
             */
            turn?: number;
            /**
             * Tilt
             * @default 20
             */
            tilt?: number;
            /**
             * Figure
             * @description A description, as `GET /api/analyses/{id}/figures/{name}` gives it in `result`.
             */
            figure: {
                [key: string]: unknown;
            };
        };
        /** Figures */
        Figures: {
            /** N */
            n: number;
            /** Rmse */
            rmse: number | null;
            /**
             * Bias
             * @description Predicted minus reference.
             */
            bias: number | null;
            /** Share Correct */
            share_correct: number | null;
        };
        /** FileFormat */
        FileFormat: {
            /** Name */
            name: string;
            /** Title */
            title: string;
        };
        /**
         * FileLayout
         * @description How a file was read, in the terms of the options that override it.
         */
        FileLayout: {
            /**
             * Format
             * @description The `name` of one of `GET /api/formats`.
             * @default
             */
            format: string;
            /**
             * Measured
             * @description The file states its spectra and their axis, so no option of layout applies.
             * @default false
             */
            measured: boolean;
            /**
             * Plates
             * @description The file was found to hold plates, to which the options in `plate` apply.
             * @default false
             */
            plates: boolean;
            /**
             * Sheets
             * @default []
             */
            sheets: string[];
            /** Sheet */
            sheet: string | null;
            /** Encoding */
            encoding: string | null;
            /** Delimiter */
            delimiter: string | null;
            /**
             * Decimal
             * @default .
             * @enum {string}
             */
            decimal: "." | ",";
            /**
             * Orientation
             * @default rows
             * @enum {string}
             */
            orientation: "rows" | "columns" | "long" | "wells" | "map";
            pivot: components["schemas"]["Pivot"] | null;
            /**
             * Skip Rows
             * @default 0
             */
            skip_rows: number;
            /**
             * Header Rows
             * @default 1
             */
            header_rows: number;
            /**
             * Percent
             * @description The scale of its percentages, which further files follow. Null if it has none.
             */
            percent: ("shown" | "fraction" | "stored") | null;
            /**
             * Trace
             * @description Which of the instrument's traces was read. Further files must have it too.
             */
            trace: string | null;
        };
        /** FileRecord */
        FileRecord: {
            /** Id */
            id: string;
            /** Filename */
            filename: string;
            /**
             * Size
             * @description In bytes.
             */
            size: number;
            /**
             * Use
             * @enum {string}
             */
            use: "table" | "append" | "join";
            /** @description Null for the files that the experiment began with, which are read by its options. */
            options: components["schemas"]["JoinOptions-Output"] | null;
            layout: components["schemas"]["FileLayout"];
            /**
             * N Rows
             * @description How many of the table's rows it gave. Null for plates and for joined files.
             */
            n_rows: number | null;
        };
        /** FinalModel */
        FinalModel: {
            /** Params */
            params: {
                [key: string]: number | string | null;
            };
            /** N Features */
            n_features: number;
            /** Tuning */
            tuning: components["schemas"]["TuningPoint"][];
            /** R2X */
            r2x: number | null;
            /** R2Y */
            r2y: number | null;
            /**
             * Features
             * @description The features that reach the model, after the axis range and selection.
             */
            features: string[];
            /**
             * Positions
             * @description Of `features`, on the spectral axis.
             */
            positions: number[] | null;
            /** Axis Name */
            axis_name: string | null;
            /** Axis Unit */
            axis_unit: string | null;
            /**
             * Coefficients
             * @description Per class, or one row. With `intercept` they apply to preprocessed, unscaled values.
             */
            coefficients: number[][] | null;
            /** Intercept */
            intercept: number[] | null;
            /** Vip */
            vip: number[] | null;
            /** Importances */
            importances: number[] | null;
            s_plot: components["schemas"]["SPlot"] | null;
        };
        /** FingerprintRequest */
        FingerprintRequest: {
            /**
             * Rows
             * @description 0-based rows of the table; all by default.
             */
            rows?: number[] | null;
            /**
             * Label Column
             * @description The column to colour by.
             */
            label_column?: string | null;
            /**
             * Preprocessing
             * @default []
             */
            preprocessing?: (components["schemas"]["AxisRange-Input"] | components["schemas"]["CutOut-Input"] | components["schemas"]["Absorbance-Input"] | components["schemas"]["KubelkaMunk-Input"] | components["schemas"]["Despike-Input"] | components["schemas"]["Snv"] | components["schemas"]["Msc"] | components["schemas"]["Emsc-Input"] | components["schemas"]["SavitzkyGolay-Input"] | components["schemas"]["Baseline-Input"] | components["schemas"]["Detrend-Input"] | components["schemas"]["Normalize-Input"] | components["schemas"]["UnitLength"] | components["schemas"]["Log-Input"] | components["schemas"]["DropSparse-Input"] | components["schemas"]["Impute-Input"])[];
            /**
             * @default {
             *       "out_of_fold": false,
             *       "axes": [],
             *       "classes": []
             *     }
             */
            options?: components["schemas"]["FigureOptions"];
        };
        /** FittedCurve */
        FittedCurve: {
            /** Analyte */
            analyte: string | null;
            /**
             * Model
             * @enum {string}
             */
            model: "linear" | "logistic4";
            /** Signal Name */
            signal_name: string;
            /**
             * Origin
             * @description For a total response: the blank's value of each feature.
             */
            origin: number[] | null;
            /** Alpha */
            alpha: number;
            /** Equation */
            equation: string;
            /**
             * Parameters
             * @description Intercept and slope; or those of A + (B - A) / (1 + exp((xmid - ln c) / scal)).
             */
            parameters: number[];
            /**
             * Covariance Root
             * @description Times its transpose, the covariance of `parameters`.
             */
            covariance_root: number[][];
            /** Slope */
            slope: number | null;
            /** Intercept */
            intercept: number | null;
            /**
             * Midpoint
             * @description The concentration halfway between the asymptotes.
             */
            midpoint: number | null;
            /**
             * Lower Asymptote
             * @description The signal at zero concentration.
             */
            lower_asymptote: number | null;
            /** Upper Asymptote */
            upper_asymptote: number | null;
            /** Hill Slope */
            hill_slope: number | null;
            /** R2 */
            r2: number;
            /**
             * Residual Sd
             * @description Of the standards about the curve. Limits and intervals rest on it.
             */
            residual_sd: number;
            /** Degrees Of Freedom */
            degrees_of_freedom: number;
            /**
             * Residual Sum Of Squares
             * @description Over every fitted row, replicates included.
             */
            residual_sum_of_squares: number;
            /**
             * Replicate Sd
             * @description Pooled within the standards.
             */
            replicate_sd: number | null;
            /**
             * N Standards
             * @description Those that are fitted.
             */
            n_standards: number;
            /** N Blanks */
            n_blanks: number;
            /** Blank Mean */
            blank_mean: number | null;
            /** Blank Sd */
            blank_sd: number | null;
            /** Lowest */
            lowest: number;
            /**
             * Highest
             * @description The calibrated range, without the blanks.
             */
            highest: number;
            /**
             * Responds
             * @description If the signal does not clearly follow the concentration, there are no limits or readings.
             */
            responds: boolean;
            /** Critical Signal */
            critical_signal: number | null;
            /** Decision Limit */
            decision_limit: number | null;
            /** Detection Limit */
            detection_limit: number | null;
            /** Quantification Limit */
            quantification_limit: number | null;
            /**
             * Limits
             * @description These three and others, each under the name of its definition.
             * @default []
             */
            limits: components["schemas"]["Limit"][];
            /** Standards */
            standards: components["schemas"]["Standard"][];
        };
        /** Fix */
        Fix: {
            /** Label */
            label: string;
            /**
             * Changes
             * @description Request fields to overwrite; null returns a field to its default.
             */
            changes: {
                [key: string]: components["schemas"]["JsonValue"];
            };
        };
        /** FlaggedRow */
        FlaggedRow: {
            /**
             * Index
             * @description In `training_predictions`.
             */
            index: number;
            /**
             * Row
             * @description In the table; for averaged replicates, the first.
             */
            row: number;
            /** Sample */
            sample: string;
            /** T2 */
            t2: number;
            /** Q */
            q: number;
            /**
             * Excess
             * @description The larger of T² and Q, each over its 95% limit.
             */
            excess: number;
            /**
             * Statistic
             * @description The one that gives `excess`.
             * @enum {string}
             */
            statistic: "t2" | "q";
            /**
             * Is Outlier
             * @description Past `outlier_limits`, or it has a wild value.
             */
            is_outlier: boolean;
            /**
             * Has Wild Value
             * @description Its value of `feature` lies very far from all others.
             * @default false
             */
            has_wild_value: boolean;
            /**
             * Feature
             * @description That of the wild value, or else the one that adds most to T² and Q, each over its limit.
             */
            feature: string;
        };
        /** Fold */
        Fold: {
            /** Repeat */
            repeat: number;
            /** N Train */
            n_train: number;
            /** Test Rows */
            test_rows: number[];
            /** Test Samples */
            test_samples: string[];
            /** Metrics */
            metrics: {
                [key: string]: number | null;
            };
            /**
             * Params
             * @description As used in this fold, tuned ones included; `k` is the number of selected features.
             */
            params: {
                [key: string]: number | string | null;
            };
        };
        /** FoundRows */
        FoundRows: {
            /**
             * Rows
             * @description 0-based rows of the revision that the call is about.
             */
            rows: number[];
            /**
             * N Gone
             * @description How many of the rows that were selected are not in this revision.
             * @default 0
             */
            n_gone: number;
        };
        /** GrownTable */
        GrownTable: {
            /** Experiment Id */
            experiment_id: string;
            /** Revision Id */
            revision_id: string;
            /** Experiment Name */
            experiment_name: string;
            /** N Added */
            n_added: number;
            /**
             * N Present
             * @description Samples that the table had already.
             */
            n_present: number;
            /** Remarks */
            remarks: string[];
            /** @description The model's settings, for this revision. */
            request: components["schemas"]["AnalysisRequest-Output"];
        };
        /**
         * Guide
         * @description A line across the plot, where `axis` has the value `at`.
         */
        Guide: {
            /**
             * Axis
             * @enum {string}
             */
            axis: "x" | "y";
            /** At */
            at: number;
            style: components["schemas"]["Style"];
            /** Label */
            label: string | null;
            /**
             * Label Left
             * @description Names a horizontal line at its left end.
             * @default false
             */
            label_left: boolean;
        };
        /** Health */
        Health: {
            /**
             * Status
             * @default ok
             * @constant
             */
            status: "ok";
        };
        /** HeatMap */
        HeatMap: {
            /** N Rows */
            n_rows: number;
            /** N Features */
            n_features: number;
            /**
             * Preprocessing
             * @description The steps that ran, with any filling of missing values that they needed. Empty if raw.
             */
            preprocessing: (components["schemas"]["AxisRange-Output"] | components["schemas"]["CutOut-Output"] | components["schemas"]["Absorbance-Output"] | components["schemas"]["KubelkaMunk-Output"] | components["schemas"]["Despike-Output"] | components["schemas"]["Snv"] | components["schemas"]["Msc"] | components["schemas"]["Emsc-Output"] | components["schemas"]["SavitzkyGolay-Output"] | components["schemas"]["Baseline-Output"] | components["schemas"]["Detrend-Output"] | components["schemas"]["Normalize-Output"] | components["schemas"]["UnitLength"] | components["schemas"]["Log-Output"] | components["schemas"]["DropSparse-Output"] | components["schemas"]["Impute-Output"])[];
            /**
             * Label Scale
             * @description The number behind each label, where the column is a quantity and not a set of classes.
             */
            label_scale: {
                [key: string]: number;
            } | null;
            /** @description Where the column is a set of classes. */
            palette: components["schemas"]["Palette"] | null;
            spectral_axis: components["schemas"]["FigureAxis"] | null;
            /**
             * Scaling
             * @enum {string}
             */
            scaling: "autoscale" | "center";
            /**
             * Rows
             * @description At most 400, evenly spaced through the table. Clustered on all features, by Ward's method.
             */
            rows: components["schemas"]["MapRow"][];
            /**
             * Columns
             * @description At most 300: the features that vary most, or the first of each stretch of a spectrum.
             */
            columns: string[];
            /** Positions */
            positions: number[] | null;
            /**
             * Stretch
             * @description How many neighbouring points of a spectrum share a cell, which shows the most extreme.
             */
            stretch: number;
            /**
             * N Available
             * @description How many rows or averaged samples there were to show.
             */
            n_available: number;
            /** Row Tree */
            row_tree: components["schemas"]["Branch"][];
            /** Column Tree */
            column_tree: components["schemas"]["Branch"][];
        };
        /** HeatMapRequest */
        HeatMapRequest: {
            /**
             * Rows
             * @description 0-based rows of the table; all by default.
             */
            rows?: number[] | null;
            /**
             * Label Column
             * @description The column to colour by.
             */
            label_column?: string | null;
            /**
             * Preprocessing
             * @default []
             */
            preprocessing?: (components["schemas"]["AxisRange-Input"] | components["schemas"]["CutOut-Input"] | components["schemas"]["Absorbance-Input"] | components["schemas"]["KubelkaMunk-Input"] | components["schemas"]["Despike-Input"] | components["schemas"]["Snv"] | components["schemas"]["Msc"] | components["schemas"]["Emsc-Input"] | components["schemas"]["SavitzkyGolay-Input"] | components["schemas"]["Baseline-Input"] | components["schemas"]["Detrend-Input"] | components["schemas"]["Normalize-Input"] | components["schemas"]["UnitLength"] | components["schemas"]["Log-Input"] | components["schemas"]["DropSparse-Input"] | components["schemas"]["Impute-Input"])[];
            /**
             * Average Replicates
             * @default false
             */
            average_replicates?: boolean;
            /**
             * Scaling
             * @description By default `center` for spectra, otherwise `autoscale`.
             */
            scaling?: ("autoscale" | "center") | null;
        };
        /**
         * Holdout
         * @description A test set that cross-validation and tuning never see: a fraction, or a column's values.
         */
        "Holdout-Input": {
            /**
             * Fraction
             * @description The share of whole samples to set aside.
             */
            fraction?: number | null;
            /** Column */
            column?: string | null;
            /**
             * Values
             * @default []
             */
            values?: string[];
            /**
             * Samples
             * @description The samples that `fraction` drew. Send them again to keep the same test set.
             * @default []
             */
            samples?: string[];
            /**
             * Rows
             * @description Likewise single rows, where a sample lies in several groups.
             * @default []
             */
            rows?: number[];
        };
        /**
         * Holdout
         * @description A test set that cross-validation and tuning never see: a fraction, or a column's values.
         */
        "Holdout-Output": {
            /**
             * Fraction
             * @description The share of whole samples to set aside.
             */
            fraction: number | null;
            /** Column */
            column: string | null;
            /**
             * Values
             * @default []
             */
            values: string[];
            /**
             * Samples
             * @description The samples that `fraction` drew. Send them again to keep the same test set.
             * @default []
             */
            samples: string[];
            /**
             * Rows
             * @description Likewise single rows, where a sample lies in several groups.
             * @default []
             */
            rows: number[];
        };
        /** Ids */
        Ids: {
            /**
             * Ids
             * @description Of experiments, analyses, comparisons, models and predictions.
             */
            ids: string[];
        };
        /** ImportOptions */
        "ImportOptions-Input": {
            /**
             * Sheet
             * @description By default the sheet that holds the largest table of measurements.
             */
            sheet?: string | null;
            /**
             * Trace
             * @description Of a chromatograph's export with several detectors. By default the first.
             */
            trace?: string | null;
            /**
             * Encoding
             * @example cp1252
             */
            encoding?: string | null;
            /**
             * Delimiter
             * @description One character. A space stands for any run of spaces.
             * @example ;
             */
            delimiter?: string | null;
            /** Decimal */
            decimal?: ("." | ",") | null;
            /**
             * Orientation
             * @description Whether each measurement is a row or a column of the file; `long` for one value a line
             *     (sample, analyte, result); `wells` for a plate reader's blocks, with a row per well; `map`
             *     for one measurement over two axes, such as excitation and emission.
             */
            orientation?: ("rows" | "columns" | "long" | "wells" | "map") | null;
            /** @description The columns of a long table. By default they are worked out. */
            pivot?: components["schemas"]["Pivot"] | null;
            /**
             * Skip Rows
             * @description Rows of the file above the header, empty ones included.
             */
            skip_rows?: number | null;
            /**
             * Header Rows
             * @description Rows between the skipped ones and the measurements; 0 if the file has no header.
             */
            header_rows?: number | null;
            /**
             * Keep Summary Rows
             * @description Keep rows of totals and means as if they were measurements.
             * @default false
             */
            keep_summary_rows?: boolean;
            /**
             * Missing Values
             * @description Further spellings of a missing value.
             * @default []
             * @example [
             *       "-999"
             *     ]
             */
            missing_values?: string[];
            /**
             * Below Limit
             * @description `half_limit` reads `<0.4` as 0.2, and `<LOD`, which states no limit, as 0. `half_minimum`
             *     reads the latter as half the column's smallest positive value.
             * @default half_limit
             * @enum {string}
             */
            below_limit?: "half_limit" | "half_minimum" | "zero" | "missing";
            /**
             * Stray Text
             * @description What to do with text in a feature column.
             * @default refuse
             * @enum {string}
             */
            stray_text?: "refuse" | "missing";
            /**
             * Short Rows
             * @description What to do with a row that ends before the last feature.
             * @default refuse
             * @enum {string}
             */
            short_rows?: "refuse" | "missing";
            /**
             * Percent
             * @description What a cell that shows 12.3% is: 12.3 (`shown`), 0.123 (`fraction`), or what the file holds
             *     (`stored`), which is 0.123 in a workbook and 12.3 in text. By default the scale that the
             *     experiment has, and `shown` for a new one.
             */
            percent?: ("shown" | "fraction" | "stored") | null;
            /**
             * Hidden
             * @description What to do with the rows and columns that a sheet hides.
             * @default read
             * @enum {string}
             */
            hidden?: "read" | "skip";
            /**
             * Quantity
             * @description The kind of value in spectra whose files do not say.
             */
            quantity?: ("absorbance" | "transmittance" | "% transmittance" | "reflectance" | "% reflectance" | "Kubelka-Munk" | "counts" | "intensity") | null;
            /**
             * Unlike Quantity
             * @description The kind in such files whose values are plainly unlike the first file's. By default asked.
             */
            unlike_quantity?: ("absorbance" | "transmittance" | "% transmittance" | "reflectance" | "% reflectance" | "Kubelka-Munk" | "counts" | "intensity") | "same" | null;
            /**
             * Skip Files
             * @description Files that are left out, and not stored, by their names with their folders.
             * @default []
             */
            skip_files?: string[];
            /**
             * Joins
             * @description Files that are joined, and how. By default those that lack the others' features.
             * @default {}
             */
            joins?: {
                [key: string]: components["schemas"]["JoinOptions-Input"];
            };
            /**
             * Sample Column
             * @description A column (a derived one too), several columns to combine, or false for none.
             */
            sample_column?: string | string[] | false | null;
            /**
             * Group Replicates
             * @description Whether likely replicates (`oil3_a`, `oil3_b`) are one sample, or the rule that says so.
             */
            group_replicates?: boolean | components["schemas"]["ByName-Input"] | components["schemas"]["Blocks-Input"] | components["schemas"]["Recordings-Input"] | null;
            /**
             * Roles
             * @description Roles that differ from the proposed ones, by column name.
             * @default {}
             */
            roles?: {
                [key: string]: "sample" | "metadata" | "feature";
            };
            /**
             * Derived
             * @description New metadata columns. Each may use those before it.
             * @default []
             */
            derived?: (components["schemas"]["Combined"] | components["schemas"]["NamePart-Input"] | components["schemas"]["NamePattern"] | components["schemas"]["EveryNRows"])[];
            /**
             * Fill Down
             * @description Columns in which an empty cell repeats the value above it.
             */
            fill_down?: string[] | null;
            /**
             * Unnamed Rows
             * @description `separate` makes each row with an empty sample cell a sample of its own.
             * @default refuse
             * @enum {string}
             */
            unnamed_rows?: "refuse" | "separate";
            /**
             * Merge Similar
             * @description Columns in which names that differ only by letter case, spacing or a full stop are one.
             *     By default the class columns in which the odd spelling is plainly a slip.
             */
            merge_similar?: string[] | null;
            /**
             * Rename
             * @description New names of columns, by their names in the file. Other options may use either.
             * @default {}
             */
            rename?: {
                [key: string]: string;
            };
            /**
             * Feature Sheet
             * @description A sheet of the workbook that lists the features beside their names.
             */
            feature_sheet?: string | null;
            /**
             * Name Column
             * @description The column of that sheet that holds the names. By default the one with most words.
             */
            name_column?: string | null;
            /** @description What the positions of spectra are. By default what the file says or suggests. */
            axis?: components["schemas"]["AxisTitle-Input"] | null;
            /** @description How the wells of plates become samples. */
            plate?: components["schemas"]["PlateOptions-Input"] | null;
            /** @description Where the wells of photographs are, and which features a colour gives. */
            photo?: components["schemas"]["PhotoOptions-Input"] | null;
        };
        /** ImportOptions */
        "ImportOptions-Output": {
            /**
             * Sheet
             * @description By default the sheet that holds the largest table of measurements.
             */
            sheet: string | null;
            /**
             * Trace
             * @description Of a chromatograph's export with several detectors. By default the first.
             */
            trace: string | null;
            /**
             * Encoding
             * @example cp1252
             */
            encoding: string | null;
            /**
             * Delimiter
             * @description One character. A space stands for any run of spaces.
             * @example ;
             */
            delimiter: string | null;
            /** Decimal */
            decimal: ("." | ",") | null;
            /**
             * Orientation
             * @description Whether each measurement is a row or a column of the file; `long` for one value a line
             *     (sample, analyte, result); `wells` for a plate reader's blocks, with a row per well; `map`
             *     for one measurement over two axes, such as excitation and emission.
             */
            orientation: ("rows" | "columns" | "long" | "wells" | "map") | null;
            /** @description The columns of a long table. By default they are worked out. */
            pivot: components["schemas"]["Pivot"] | null;
            /**
             * Skip Rows
             * @description Rows of the file above the header, empty ones included.
             */
            skip_rows: number | null;
            /**
             * Header Rows
             * @description Rows between the skipped ones and the measurements; 0 if the file has no header.
             */
            header_rows: number | null;
            /**
             * Keep Summary Rows
             * @description Keep rows of totals and means as if they were measurements.
             * @default false
             */
            keep_summary_rows: boolean;
            /**
             * Missing Values
             * @description Further spellings of a missing value.
             * @default []
             * @example [
             *       "-999"
             *     ]
             */
            missing_values: string[];
            /**
             * Below Limit
             * @description `half_limit` reads `<0.4` as 0.2, and `<LOD`, which states no limit, as 0. `half_minimum`
             *     reads the latter as half the column's smallest positive value.
             * @default half_limit
             * @enum {string}
             */
            below_limit: "half_limit" | "half_minimum" | "zero" | "missing";
            /**
             * Stray Text
             * @description What to do with text in a feature column.
             * @default refuse
             * @enum {string}
             */
            stray_text: "refuse" | "missing";
            /**
             * Short Rows
             * @description What to do with a row that ends before the last feature.
             * @default refuse
             * @enum {string}
             */
            short_rows: "refuse" | "missing";
            /**
             * Percent
             * @description What a cell that shows 12.3% is: 12.3 (`shown`), 0.123 (`fraction`), or what the file holds
             *     (`stored`), which is 0.123 in a workbook and 12.3 in text. By default the scale that the
             *     experiment has, and `shown` for a new one.
             */
            percent: ("shown" | "fraction" | "stored") | null;
            /**
             * Hidden
             * @description What to do with the rows and columns that a sheet hides.
             * @default read
             * @enum {string}
             */
            hidden: "read" | "skip";
            /**
             * Quantity
             * @description The kind of value in spectra whose files do not say.
             */
            quantity: ("absorbance" | "transmittance" | "% transmittance" | "reflectance" | "% reflectance" | "Kubelka-Munk" | "counts" | "intensity") | null;
            /**
             * Unlike Quantity
             * @description The kind in such files whose values are plainly unlike the first file's. By default asked.
             */
            unlike_quantity: ("absorbance" | "transmittance" | "% transmittance" | "reflectance" | "% reflectance" | "Kubelka-Munk" | "counts" | "intensity") | "same" | null;
            /**
             * Skip Files
             * @description Files that are left out, and not stored, by their names with their folders.
             * @default []
             */
            skip_files: string[];
            /**
             * Joins
             * @description Files that are joined, and how. By default those that lack the others' features.
             * @default {}
             */
            joins: {
                [key: string]: components["schemas"]["JoinOptions-Output"];
            };
            /**
             * Sample Column
             * @description A column (a derived one too), several columns to combine, or false for none.
             */
            sample_column: string | string[] | false | null;
            /**
             * Group Replicates
             * @description Whether likely replicates (`oil3_a`, `oil3_b`) are one sample, or the rule that says so.
             */
            group_replicates: boolean | components["schemas"]["ByName-Output"] | components["schemas"]["Blocks-Output"] | components["schemas"]["Recordings-Output"] | null;
            /**
             * Roles
             * @description Roles that differ from the proposed ones, by column name.
             * @default {}
             */
            roles: {
                [key: string]: "sample" | "metadata" | "feature";
            };
            /**
             * Derived
             * @description New metadata columns. Each may use those before it.
             * @default []
             */
            derived: (components["schemas"]["Combined"] | components["schemas"]["NamePart-Output"] | components["schemas"]["NamePattern"] | components["schemas"]["EveryNRows"])[];
            /**
             * Fill Down
             * @description Columns in which an empty cell repeats the value above it.
             */
            fill_down: string[] | null;
            /**
             * Unnamed Rows
             * @description `separate` makes each row with an empty sample cell a sample of its own.
             * @default refuse
             * @enum {string}
             */
            unnamed_rows: "refuse" | "separate";
            /**
             * Merge Similar
             * @description Columns in which names that differ only by letter case, spacing or a full stop are one.
             *     By default the class columns in which the odd spelling is plainly a slip.
             */
            merge_similar: string[] | null;
            /**
             * Rename
             * @description New names of columns, by their names in the file. Other options may use either.
             * @default {}
             */
            rename: {
                [key: string]: string;
            };
            /**
             * Feature Sheet
             * @description A sheet of the workbook that lists the features beside their names.
             */
            feature_sheet: string | null;
            /**
             * Name Column
             * @description The column of that sheet that holds the names. By default the one with most words.
             */
            name_column: string | null;
            /** @description What the positions of spectra are. By default what the file says or suggests. */
            axis: components["schemas"]["AxisTitle-Output"] | null;
            /** @description How the wells of plates become samples. */
            plate: components["schemas"]["PlateOptions-Output"] | null;
            /** @description Where the wells of photographs are, and which features a colour gives. */
            photo: components["schemas"]["PhotoOptions-Output"] | null;
        };
        /**
         * ImportPreview
         * @description The table as it would be stored.
         */
        ImportPreview: {
            /** N Rows */
            n_rows: number;
            /** N Samples */
            n_samples: number;
            /** N Features */
            n_features: number;
            /**
             * N Missing
             * @description Missing values among the features.
             */
            n_missing: number;
            /** Sample Column */
            sample_column: string | null;
            /**
             * Suggested Label
             * @description The column most likely to be what the user wants to predict.
             */
            suggested_label: string | null;
            /** @description Set when the features are a spectrum. */
            axis: components["schemas"]["AxisSummary"] | null;
            /** Columns */
            columns: components["schemas"]["ColumnSummary"][];
            /**
             * N Plates
             * @description How many plates the rows were made from.
             * @default 0
             */
            n_plates: number;
            /**
             * Can Import
             * @description False while a note is an error.
             */
            can_import: boolean;
            /**
             * Notes
             * @description Errors first, then warnings.
             */
            notes: components["schemas"]["Note"][];
            /** @description Of the file that was sent; for a stored experiment, of its first file. */
            layout: components["schemas"]["FileLayout"];
            /** @description The first 50 rows: every column that is not a feature, and the first 30 features. */
            head: components["schemas"]["TableWindow"];
            /** @description Set when the files hold plates. */
            plates: components["schemas"]["PlatesView"] | null;
            /**
             * Photos
             * @description The grid of each photograph. `plates.photos` has a reduced picture as well.
             * @default []
             */
            photos: components["schemas"]["PhotoView"][];
        };
        /**
         * Fill missing values
         * @description Fill each gap from the training rows of its feature.
         */
        "Impute-Input": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "impute";
            /**
             * Fill with
             * @default median
             * @enum {string}
             */
            strategy?: "median" | "mean" | "half_minimum" | "knn";
        };
        /**
         * Fill missing values
         * @description Fill each gap from the training rows of its feature.
         */
        "Impute-Output": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "impute";
            /**
             * Fill with
             * @default median
             * @enum {string}
             */
            strategy: "median" | "mean" | "half_minimum" | "knn";
        };
        /**
         * Interval
         * @description A 95% interval that counts samples, not rows.
         */
        Interval: {
            /** Low */
            low: number;
            /** High */
            high: number;
        };
        /**
         * JoinOptions
         * @description How a file of labels or reference values is matched to the table.
         */
        "JoinOptions-Input": {
            /**
             * Sheet
             * @description By default the sheet that holds the largest table of measurements.
             */
            sheet?: string | null;
            /**
             * Trace
             * @description Of a chromatograph's export with several detectors. By default the first.
             */
            trace?: string | null;
            /**
             * Encoding
             * @example cp1252
             */
            encoding?: string | null;
            /**
             * Delimiter
             * @description One character. A space stands for any run of spaces.
             * @example ;
             */
            delimiter?: string | null;
            /** Decimal */
            decimal?: ("." | ",") | null;
            /**
             * Orientation
             * @description Whether each measurement is a row or a column of the file; `long` for one value a line
             *     (sample, analyte, result); `wells` for a plate reader's blocks, with a row per well; `map`
             *     for one measurement over two axes, such as excitation and emission.
             */
            orientation?: ("rows" | "columns" | "long" | "wells" | "map") | null;
            /** @description The columns of a long table. By default they are worked out. */
            pivot?: components["schemas"]["Pivot"] | null;
            /**
             * Skip Rows
             * @description Rows of the file above the header, empty ones included.
             */
            skip_rows?: number | null;
            /**
             * Header Rows
             * @description Rows between the skipped ones and the measurements; 0 if the file has no header.
             */
            header_rows?: number | null;
            /**
             * Keep Summary Rows
             * @description Keep rows of totals and means as if they were measurements.
             * @default false
             */
            keep_summary_rows?: boolean;
            /**
             * Missing Values
             * @description Further spellings of a missing value.
             * @default []
             * @example [
             *       "-999"
             *     ]
             */
            missing_values?: string[];
            /**
             * Below Limit
             * @description `half_limit` reads `<0.4` as 0.2, and `<LOD`, which states no limit, as 0. `half_minimum`
             *     reads the latter as half the column's smallest positive value.
             * @default half_limit
             * @enum {string}
             */
            below_limit?: "half_limit" | "half_minimum" | "zero" | "missing";
            /**
             * Stray Text
             * @description What to do with text in a feature column.
             * @default refuse
             * @enum {string}
             */
            stray_text?: "refuse" | "missing";
            /**
             * Short Rows
             * @description What to do with a row that ends before the last feature.
             * @default refuse
             * @enum {string}
             */
            short_rows?: "refuse" | "missing";
            /**
             * Percent
             * @description What a cell that shows 12.3% is: 12.3 (`shown`), 0.123 (`fraction`), or what the file holds
             *     (`stored`), which is 0.123 in a workbook and 12.3 in text. By default the scale that the
             *     experiment has, and `shown` for a new one.
             */
            percent?: ("shown" | "fraction" | "stored") | null;
            /**
             * Hidden
             * @description What to do with the rows and columns that a sheet hides.
             * @default read
             * @enum {string}
             */
            hidden?: "read" | "skip";
            /**
             * Quantity
             * @description The kind of value in spectra whose files do not say.
             */
            quantity?: ("absorbance" | "transmittance" | "% transmittance" | "reflectance" | "% reflectance" | "Kubelka-Munk" | "counts" | "intensity") | null;
            /**
             * Unlike Quantity
             * @description The kind in such files whose values are plainly unlike the first file's. By default asked.
             */
            unlike_quantity?: ("absorbance" | "transmittance" | "% transmittance" | "reflectance" | "% reflectance" | "Kubelka-Munk" | "counts" | "intensity") | "same" | null;
            /**
             * Key
             * @description The column of this file that names the samples. By default the one that matches best.
             */
            key?: string | null;
            /**
             * On
             * @description The column of the table to match it with. By default the sample's names.
             */
            on?: string | null;
            /**
             * Name Column
             * @description Of a file that lists the features instead of the samples: the column of their names.
             */
            name_column?: string | null;
            /**
             * By Row Order
             * @description The file has no names: its rows are the table's rows, in the same order.
             * @default false
             */
            by_row_order?: boolean;
            /**
             * Fill Gaps
             * @description A column that the table has too is completed, where the two agree, and not added again.
             * @default false
             */
            fill_gaps?: boolean;
        };
        /**
         * JoinOptions
         * @description How a file of labels or reference values is matched to the table.
         */
        "JoinOptions-Output": {
            /**
             * Sheet
             * @description By default the sheet that holds the largest table of measurements.
             */
            sheet: string | null;
            /**
             * Trace
             * @description Of a chromatograph's export with several detectors. By default the first.
             */
            trace: string | null;
            /**
             * Encoding
             * @example cp1252
             */
            encoding: string | null;
            /**
             * Delimiter
             * @description One character. A space stands for any run of spaces.
             * @example ;
             */
            delimiter: string | null;
            /** Decimal */
            decimal: ("." | ",") | null;
            /**
             * Orientation
             * @description Whether each measurement is a row or a column of the file; `long` for one value a line
             *     (sample, analyte, result); `wells` for a plate reader's blocks, with a row per well; `map`
             *     for one measurement over two axes, such as excitation and emission.
             */
            orientation: ("rows" | "columns" | "long" | "wells" | "map") | null;
            /** @description The columns of a long table. By default they are worked out. */
            pivot: components["schemas"]["Pivot"] | null;
            /**
             * Skip Rows
             * @description Rows of the file above the header, empty ones included.
             */
            skip_rows: number | null;
            /**
             * Header Rows
             * @description Rows between the skipped ones and the measurements; 0 if the file has no header.
             */
            header_rows: number | null;
            /**
             * Keep Summary Rows
             * @description Keep rows of totals and means as if they were measurements.
             * @default false
             */
            keep_summary_rows: boolean;
            /**
             * Missing Values
             * @description Further spellings of a missing value.
             * @default []
             * @example [
             *       "-999"
             *     ]
             */
            missing_values: string[];
            /**
             * Below Limit
             * @description `half_limit` reads `<0.4` as 0.2, and `<LOD`, which states no limit, as 0. `half_minimum`
             *     reads the latter as half the column's smallest positive value.
             * @default half_limit
             * @enum {string}
             */
            below_limit: "half_limit" | "half_minimum" | "zero" | "missing";
            /**
             * Stray Text
             * @description What to do with text in a feature column.
             * @default refuse
             * @enum {string}
             */
            stray_text: "refuse" | "missing";
            /**
             * Short Rows
             * @description What to do with a row that ends before the last feature.
             * @default refuse
             * @enum {string}
             */
            short_rows: "refuse" | "missing";
            /**
             * Percent
             * @description What a cell that shows 12.3% is: 12.3 (`shown`), 0.123 (`fraction`), or what the file holds
             *     (`stored`), which is 0.123 in a workbook and 12.3 in text. By default the scale that the
             *     experiment has, and `shown` for a new one.
             */
            percent: ("shown" | "fraction" | "stored") | null;
            /**
             * Hidden
             * @description What to do with the rows and columns that a sheet hides.
             * @default read
             * @enum {string}
             */
            hidden: "read" | "skip";
            /**
             * Quantity
             * @description The kind of value in spectra whose files do not say.
             */
            quantity: ("absorbance" | "transmittance" | "% transmittance" | "reflectance" | "% reflectance" | "Kubelka-Munk" | "counts" | "intensity") | null;
            /**
             * Unlike Quantity
             * @description The kind in such files whose values are plainly unlike the first file's. By default asked.
             */
            unlike_quantity: ("absorbance" | "transmittance" | "% transmittance" | "reflectance" | "% reflectance" | "Kubelka-Munk" | "counts" | "intensity") | "same" | null;
            /**
             * Key
             * @description The column of this file that names the samples. By default the one that matches best.
             */
            key: string | null;
            /**
             * On
             * @description The column of the table to match it with. By default the sample's names.
             */
            on: string | null;
            /**
             * Name Column
             * @description Of a file that lists the features instead of the samples: the column of their names.
             */
            name_column: string | null;
            /**
             * By Row Order
             * @description The file has no names: its rows are the table's rows, in the same order.
             * @default false
             */
            by_row_order: boolean;
            /**
             * Fill Gaps
             * @description A column that the table has too is completed, where the two agree, and not added again.
             * @default false
             */
            fill_gaps: boolean;
        };
        JsonValue: unknown;
        /**
         * Kinetics
         * @description What is taken from a well that was read many times.
         */
        "Kinetics-Input": {
            /**
             * Take
             * @default times
             * @enum {string}
             */
            take?: "times" | "end" | "initial_slope" | "max_slope" | "area";
            /**
             * Times
             * @description For `times`, in the `time_unit` of the reads. By default all; between two, interpolated.
             */
            times?: number[] | null;
            /**
             * Window
             * @description How many consecutive readings a slope is fitted to.
             * @default 5
             */
            window?: number;
        };
        /**
         * Kinetics
         * @description What is taken from a well that was read many times.
         */
        "Kinetics-Output": {
            /**
             * Take
             * @default times
             * @enum {string}
             */
            take: "times" | "end" | "initial_slope" | "max_slope" | "area";
            /**
             * Times
             * @description For `times`, in the `time_unit` of the reads. By default all; between two, interpolated.
             */
            times: number[] | null;
            /**
             * Window
             * @description How many consecutive readings a slope is fitted to.
             * @default 5
             */
            window: number;
        };
        /**
         * Kubelka-Munk
         * @description Turn diffuse reflectance, or its log(1/R), into (1 - R)² / 2R.
         */
        "KubelkaMunk-Input": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "kubelka_munk";
            /**
             * Values are
             * @default auto
             * @enum {string}
             */
            source?: "auto" | "reflectance" | "% reflectance" | "absorbance";
        };
        /**
         * Kubelka-Munk
         * @description Turn diffuse reflectance, or its log(1/R), into (1 - R)² / 2R.
         */
        "KubelkaMunk-Output": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "kubelka_munk";
            /**
             * Values are
             * @default auto
             * @enum {string}
             */
            source: "auto" | "reflectance" | "% reflectance" | "absorbance";
        };
        /** Labels */
        Labels: {
            /**
             * Name
             * @description Marks of one name share an entry of the legend, and are hidden together.
             */
            name: string | null;
            /**
             * Class Name
             * @description The class whose colour it has, if `name` does not say.
             */
            class_name: string | null;
            style: components["schemas"]["Style"];
            /** X */
            x: number[];
            /** Y */
            y: number[];
            /** Z */
            z: number[] | null;
            /**
             * Hover
             * @description For each position. Null shows its coordinates, and an empty list nothing. A line may have
             *     one for all, which is shown with the coordinates.
             */
            hover: string[] | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "labels";
            /**
             * Texts
             * @description Each is written above its position.
             */
            texts: string[];
            /**
             * Beside
             * @description Or small and plain, at its height, on this side of it.
             */
            beside: ("left" | "middle" | "right")[] | null;
        };
        /** LeftOutWell */
        "LeftOutWell-Input": {
            /** Plate */
            plate: string;
            /**
             * Well
             * @example B7
             */
            well: string;
            /**
             * Reason
             * @default
             */
            reason?: string;
        };
        /** LeftOutWell */
        "LeftOutWell-Output": {
            /** Plate */
            plate: string;
            /**
             * Well
             * @example B7
             */
            well: string;
            /**
             * Reason
             * @default
             */
            reason: string;
        };
        /** Level */
        Level: {
            /** Reference */
            reference: number;
            /**
             * N
             * @description Samples, not replicates.
             */
            n: number;
            /** Mean */
            mean: number;
            /** Sd */
            sd: number | null;
            /**
             * Recovery
             * @description The mean over the reference; null for blanks.
             */
            recovery: number | null;
            /** Rsd */
            rsd: number | null;
        };
        /** Limit */
        Limit: {
            /** Key */
            key: string;
            /** Name */
            name: string;
            /** Definition */
            definition: string;
            /** Concentration */
            concentration: number;
        };
        /** Limits */
        Limits: {
            /** T2 */
            t2: number;
            /**
             * Q
             * @description Null where the components leave no residual.
             */
            q: number | null;
        };
        /** Line */
        Line: {
            /**
             * Name
             * @description Marks of one name share an entry of the legend, and are hidden together.
             */
            name: string | null;
            /**
             * Class Name
             * @description The class whose colour it has, if `name` does not say.
             */
            class_name: string | null;
            style: components["schemas"]["Style"];
            /** X */
            x: number[];
            /** Y */
            y: number[];
            /** Z */
            z: number[] | null;
            /**
             * Hover
             * @description For each position. Null shows its coordinates, and an empty list nothing. A line may have
             *     one for all, which is shown with the coordinates.
             */
            hover: string[] | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "line";
            /**
             * Width
             * @default 1.5
             */
            width: number;
            /**
             * Opacity
             * @default 1
             */
            opacity: number;
            /**
             * Marked
             * @description With the style's marker at each position.
             * @default false
             */
            marked: boolean;
            /**
             * Filled
             * @description The line is closed, and what it encloses is tinted.
             * @default false
             */
            filled: boolean;
        };
        /** Lines */
        Lines: {
            /** Items */
            items: components["schemas"]["RowLine"][];
            /**
             * Total
             * @description How many were chosen.
             */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
            /** N All */
            n_all: number;
            /**
             * N Unusual
             * @description Of all: the wrong predictions, or the rows past a limit.
             */
            n_unusual: number;
        };
        /**
         * LinesDetail
         * @description The state is that of the work which the list waits for.
         */
        LinesDetail: {
            /** Id */
            id: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "completed" | "failed" | "cancelled";
            /**
             * Progress
             * @description From 0 to 1.
             */
            progress: number;
            /**
             * Error
             * @description Why it failed, in a sentence.
             */
            error: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Started At */
            started_at: string | null;
            /** Finished At */
            finished_at: string | null;
            result: components["schemas"]["Lines"] | null;
        };
        /** ListedAnalysis */
        ListedAnalysis: {
            /** Id */
            id: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "completed" | "failed" | "cancelled";
            /**
             * Progress
             * @description From 0 to 1.
             */
            progress: number;
            /**
             * Error
             * @description Why it failed, in a sentence.
             */
            error: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Started At */
            started_at: string | null;
            /** Finished At */
            finished_at: string | null;
            /** Name */
            name: string;
            /** Experiment Id */
            experiment_id: string;
            /**
             * Revision Id
             * @description The table that it ran on. Later changes to the experiment do not touch it.
             */
            revision_id: string;
            /** Method */
            method: string;
            /** Label Column */
            label_column: string | null;
            /**
             * Headline
             * @description The main figure in a few words, once completed.
             */
            headline: string | null;
            /**
             * Summary
             * @description The answer in a few sentences, once completed.
             */
            summary: string | null;
            /** @description The answer while permutations run. It stays if they are cancelled or fail. */
            preliminary: components["schemas"]["Preliminary"] | null;
            /**
             * Differences
             * @description What was chosen for it and not for all the others of its name, or method and label.
             * @default []
             */
            differences: string[];
        };
        /** Loadings */
        Loadings: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "pca" | "lda" | "pls";
            /**
             * Axes
             * @description Those of the score plot.
             */
            axes: string[];
            /**
             * Values
             * @description A list per axis, in the order of `model.features`, for the scaled features.
             */
            values: number[][];
        };
        /**
         * Logarithm
         * @description Base-10 logarithm of each value plus an offset.
         */
        "Log-Input": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "log";
            /**
             * Offset
             * @default 0
             */
            offset?: number;
        };
        /**
         * Logarithm
         * @description Base-10 logarithm of each value plus an offset.
         */
        "Log-Output": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "log";
            /**
             * Offset
             * @default 0
             */
            offset: number;
        };
        /** LogLine */
        LogLine: {
            /**
             * Action
             * @enum {string}
             */
            action: "trust" | "measure_again" | "ask";
            /**
             * Reason
             * @description In a few plain words. Empty where there is nothing to add.
             */
            reason: string;
            /**
             * Answer
             * @description Rounded to suit its uncertainty. Null where none is given.
             */
            answer: string | null;
            /**
             * Uncertainty
             * @description The 95% interval, or how often that class was right in validation. Null outside the domain,
             *     where it is unknown.
             */
            uncertainty: string | null;
            /** Unit */
            unit: string | null;
            /**
             * Limits
             * @description Those that applied.
             */
            limits: string | null;
            /**
             * Conformity
             * @description Null without limits, and `undecided` for any answer that is not to be trusted.
             */
            conformity: ("pass" | "fail" | "undecided") | null;
            /**
             * Straddles
             * @description A limit lies within the interval.
             */
            straddles: boolean;
            /** Id */
            id: string;
            /** Prediction Id */
            prediction_id: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Measured At
             * @description By the instrument's clock, with no time zone.
             */
            measured_at: string | null;
            /** User Name */
            user_name: string | null;
            /** Version */
            version: number;
            /** File */
            file: string;
            /** Sample */
            sample: string;
            /** Analyte */
            analyte: string | null;
            /** Predicted */
            predicted: number | string | null;
            /** Low */
            low: number | null;
            /** High */
            high: number | null;
            /** Distance */
            distance: number | null;
            /** Reference */
            reference: number | string | null;
        };
        /**
         * Look
         * @description What the figures of one paper share. A name that a figure lacks is ignored.
         */
        Look: {
            /**
             * Format
             * @default pdf
             * @enum {string}
             */
            format?: "svg" | "pdf" | "png" | "tiff";
            /**
             * Width Mm
             * @description By default 85, a single column, or 178 for a figure that needs a double one.
             */
            width_mm?: number | null;
            /**
             * Type Size
             * @description In points.
             * @default 8
             */
            type_size?: number;
            /**
             * Dpi
             * @description For PNG and TIFF.
             * @default 600
             */
            dpi?: number;
            /**
             * Titled
             * @description With its title above it.
             * @default false
             */
            titled?: boolean;
            /**
             * Renamed
             * @description What to write in place of a title, an axis's name or a class's.
             * @default {}
             */
            renamed?: {
                [key: string]: string;
            };
            /**
             * Colors
             * @description By class, such as `#0072b2`.
             * @default {}
             */
            colors?: {
                [key: string]: string;
            };
            /**
             * Order
             * @description These classes come first, in legends and along axes.
             * @default []
             */
            order?: string[];
        };
        /** MapRow */
        MapRow: {
            /**
             * Rows
             * @description One row of the table, or the replicates that were averaged.
             */
            rows: number[];
            /** Sample */
            sample: string;
            /** Label */
            label: string;
            /** Values */
            values: (number | null)[];
        };
        /** MatchedReferences */
        MatchedReferences: {
            /**
             * Column
             * @description From which the values were taken. Each list below is cut at 1,000 names.
             */
            column: string;
            /**
             * N Added
             * @default 0
             */
            n_added: number;
            /**
             * N Corrected
             * @default 0
             */
            n_corrected: number;
            /**
             * N Unchanged
             * @default 0
             */
            n_unchanged: number;
            /**
             * Repeated
             * @description Skipped: the log has several measurements under the name.
             * @default []
             */
            repeated: string[];
            /**
             * Conflicting
             * @description Skipped: the file has several values under the name.
             * @default []
             */
            conflicting: string[];
            /**
             * Unreadable
             * @description Skipped: the value is no number.
             * @default []
             */
            unreadable: string[];
            /**
             * Unmatched
             * @description The file's names that the log lacks.
             * @default []
             */
            unmatched: string[];
            /**
             * New Classes
             * @description Kept, though the model does not know them.
             * @default []
             */
            new_classes: string[];
        };
        /**
         * Matrix
         * @description Entry [i][j] lies at y = i and x = j.
         */
        Matrix: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "matrix";
            /** Name */
            name: string | null;
            /** Counts */
            counts: number[][];
            /**
             * Shades
             * @description On the figure's colour scale.
             */
            shades: number[][];
            /**
             * Correct
             * @description The margin of a confusion matrix: each line's share that is right. Null for an empty line.
             */
            correct: (number | null)[] | null;
        };
        /** MeanCurve */
        MeanCurve: {
            /**
             * Features
             * @description Which features the values belong to, where the line was thinned.
             */
            features: number[] | null;
            /** Values */
            values: (number | null)[];
            /** Label */
            label: string;
            /** N Rows */
            n_rows: number;
        };
        /** MethodChoice */
        MethodChoice: {
            /** Name */
            name: string;
            /** Label */
            label: string;
            /** Help */
            help: string;
            /**
             * Settings
             * @default []
             */
            settings: components["schemas"]["Setting"][];
            /**
             * Task
             * @description `exploration` if it predicts nothing: it takes no validation, and is never compared.
             */
            task: ("classification" | "regression" | "exploration") | "either";
            /**
             * Question
             * @enum {string}
             */
            question: "Classes or a quantity" | "Tell classes apart" | "Predict a quantity" | "Look for structure" | "Find the features that differ";
            /** Label Help */
            label_help: string;
            /** Needs Label */
            needs_label: boolean;
            /**
             * Group Help
             * @description Given where it takes a `group_column` although it has no folds.
             */
            group_help: string | null;
            /**
             * Analyte Help
             * @description Given where it takes an `analyte_column`.
             */
            analyte_help: string | null;
            /** Is Scaled */
            is_scaled: boolean;
            /**
             * Searches
             * @description It takes `search`. Its `task` is `either`: classes or a quantity, as the label suggests.
             */
            searches: boolean;
        };
        /** MethodEstimate */
        MethodEstimate: {
            /** Method */
            method: string;
            /** Label */
            label: string;
            /**
             * Estimated Seconds
             * @description Computing time on one core.
             */
            estimated_seconds: number | null;
            /**
             * Reason
             * @description Why it cannot run.
             */
            reason: string | null;
        };
        /** MetricChoice */
        MetricChoice: {
            /** Name */
            name: string;
            /** Label */
            label: string;
            /** Help */
            help: string;
            /**
             * Task
             * @enum {string}
             */
            task: "classification" | "regression" | "exploration";
            /**
             * Is Share
             * @description It lies between 0 and 1, and is shown as a percentage.
             */
            is_share: boolean;
            /**
             * Decimals
             * @description Null for three significant digits.
             */
            decimals: number | null;
            /**
             * Ranks Models
             * @description Tuning, the feature curve and comparisons go by it.
             */
            ranks_models: boolean;
            /**
             * Training Name
             * @description Its name in `training`, if it has another there.
             */
            training_name: string | null;
            /**
             * Set Labels
             * @description What chemists call it on each kind of rows, where that is not `label`.
             */
            set_labels: {
                [key: string]: string;
            };
        };
        /** ModelCard */
        ModelCard: {
            /**
             * Method
             * @description Its name on the pages.
             */
            method: string;
            /**
             * Task
             * @description A calibration curve counts as a regression.
             * @enum {string}
             */
            task: "classification" | "regression" | "exploration";
            /** Label Column */
            label_column: string | null;
            /** Classes */
            classes: string[] | null;
            /** Headline */
            headline: string;
            /** Summary */
            summary: string;
            /**
             * Methods
             * @description The paragraph for a paper.
             */
            methods: string;
            /**
             * Reads
             * @description What it needs of new files, in a few sentences.
             */
            reads: string;
            /** N Rows */
            n_rows: number;
            /** N Samples */
            n_samples: number;
            /** N Features */
            n_features: number;
            /**
             * Validations
             * @description Cross-validation first, then the hold-out.
             */
            validations: components["schemas"]["Validation"][];
            /**
             * Baseline
             * @description Accuracy or RMSE for always answering the largest class, or the mean.
             */
            baseline: number | null;
            /** P Value */
            p_value: number | null;
            /**
             * Beats Chance
             * @description Null if that was not tested.
             */
            beats_chance: boolean | null;
            /**
             * Warnings
             * @description Why it should not be relied on.
             */
            warnings: string[];
            /**
             * Curves
             * @description Without their standards.
             */
            curves: components["schemas"]["FittedCurve"][];
            /**
             * Analysed At
             * Format: date-time
             */
            analysed_at: string;
            /** Data Hash */
            data_hash: string;
            /** Versions */
            versions: {
                [key: string]: string;
            };
            /** @description If it was carried over from another instrument, to which the other figures then belong. */
            transfer: components["schemas"]["TransferSummary"] | null;
        };
        /** ModelDetail */
        ModelDetail: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Version */
            version: number;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Owner */
            owner: string | null;
            /**
             * Can Edit
             * @description You own it. Others can only predict.
             */
            can_edit: boolean;
            /**
             * Shared
             * @description Everyone with an account may predict.
             */
            shared: boolean;
            card: components["schemas"]["ModelCard"];
            limits: components["schemas"]["Specification-Output"];
            /**
             * Drift
             * @description Warnings that this version has drifted from its reference values.
             */
            drift: string[];
            /**
             * Versions
             * @description All under its name, newest first.
             */
            versions: components["schemas"]["ModelVersion"][];
            /**
             * Shared With
             * @description The accounts that may predict. Only the owner is told.
             */
            shared_with: string[];
            /**
             * Analysis Id
             * @description While the analysis exists. Only the owner is told.
             */
            analysis_id: string | null;
            /**
             * Size
             * @description Of its file, in bytes.
             */
            size: number;
            /** Holds Training Rows */
            holds_training_rows: boolean;
            /**
             * Training Rows
             * @description Why its file holds them, in a sentence.
             */
            training_rows: string | null;
        };
        /** ModelSummary */
        ModelSummary: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Version */
            version: number;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Owner */
            owner: string | null;
            /**
             * Can Edit
             * @description You own it. Others can only predict.
             */
            can_edit: boolean;
            /**
             * Shared
             * @description Everyone with an account may predict.
             */
            shared: boolean;
            card: components["schemas"]["ModelCard"];
            limits: components["schemas"]["Specification-Output"];
            /**
             * Drift
             * @description Warnings that this version has drifted from its reference values.
             */
            drift: string[];
        };
        /** ModelVersion */
        ModelVersion: {
            /** Id */
            id: string;
            /** Version */
            version: number;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Headline */
            headline: string;
        };
        /**
         * MSC
         * @description Multiplicative scatter correction towards the mean training spectrum.
         */
        Msc: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "msc";
        };
        /**
         * NamePart
         * @description Some parts of a name: `oil3_b` has the parts `oil3` and `b`.
         */
        "NamePart-Input": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "part";
            /** Name */
            name: string;
            /** Column */
            column: string;
            /**
             * Separators
             * @description Each of these characters divides the name.
             * @default _-
             */
            separators?: string;
            /**
             * First
             * @description The first part to keep: 0 is the name's first part, -1 its last.
             * @default 0
             */
            first?: number;
            /**
             * Last
             * @description The last part to keep, counted in the same way.
             * @default 0
             */
            last?: number;
        };
        /**
         * NamePart
         * @description Some parts of a name: `oil3_b` has the parts `oil3` and `b`.
         */
        "NamePart-Output": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "part";
            /** Name */
            name: string;
            /** Column */
            column: string;
            /**
             * Separators
             * @description Each of these characters divides the name.
             * @default _-
             */
            separators: string;
            /**
             * First
             * @description The first part to keep: 0 is the name's first part, -1 its last.
             * @default 0
             */
            first: number;
            /**
             * Last
             * @description The last part to keep, counted in the same way.
             * @default 0
             */
            last: number;
        };
        /**
         * NamePattern
         * @description What a regular expression finds in a name: its first group, or else the whole match.
         */
        NamePattern: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "pattern";
            /** Name */
            name: string;
            /** Column */
            column: string;
            /**
             * Pattern
             * @example GLU|RS|JMAF
             */
            pattern: string;
        };
        /** NamedExclusion */
        NamedExclusion: {
            /** Row */
            row: number;
            /**
             * Reason
             * @default
             */
            reason: string;
            /**
             * After Fit
             * @description It was picked from the results of a fitted model.
             * @default false
             */
            after_fit: boolean;
            /** Sample */
            sample: string;
        };
        /** NamedMap */
        NamedMap: {
            /** Name */
            name: string;
            map: components["schemas"]["PlateMap"];
        };
        /** NamedRows */
        NamedRows: {
            /**
             * Rows
             * @description 0-based rows of the revision that the call is about.
             */
            rows: number[];
            /** Name */
            name: string;
        };
        /** NewPrediction */
        NewPrediction: {
            /**
             * Predicted
             * @description Null for PCA, where no SIMCA class accepts it, where the reason is `unusable`, and where it
             *     is withheld.
             */
            predicted: string | number | null;
            /**
             * Scores
             * @description One per class, the highest winning.
             */
            scores: (number | null)[] | null;
            /**
             * Accepted
             * @description SIMCA: every class that accepts it.
             */
            accepted: string[] | null;
            /**
             * Votes
             * @description How many of a sample's replicates got each class, the verdict first.
             */
            votes: components["schemas"]["Vote"][] | null;
            /** @description Around `predicted`, as wide as 95% of the errors on held-out samples. */
            interval: components["schemas"]["Interval"] | null;
            /**
             * Row
             * @description Null for an average of replicates, or a sample's verdict; `rows` lists them.
             */
            row: number | null;
            /** Rows */
            rows: number[] | null;
            /**
             * Left Out
             * @description Those of `rows` that had no say, being empty, broken, or a minority far outside.
             * @default []
             */
            left_out: number[];
            /** Sample */
            sample: string;
            /** Analyte */
            analyte: string | null;
            /**
             * Remark
             * @description Both of a calibration curve, which gives an entry for each sample and analyte.
             */
            remark: string | null;
            /**
             * File
             * @description Where it comes from, if several files were sent.
             */
            file: string | null;
            /**
             * True
             * @description The label in the file, if it has one.
             */
            true: string | number | null;
            /**
             * Untested
             * @description Why the external test leaves it out.
             */
            untested: ("training_row" | "no_label" | "unusable") | null;
            /**
             * @description What the model would have said, where that is withheld: past a distance of 2, or for
             *     `incomplete`. The answer's own fields are then null.
             */
            extrapolated: components["schemas"]["Answer"] | null;
            /**
             * Expected Error
             * @description For a quantity: the RMSE on held-out samples. It holds only inside the domain.
             */
            expected_error: number | null;
            /** In Domain */
            in_domain: boolean;
            /**
             * Distance
             * @description From the training samples. About 95% of ordinary new samples stay within 1.
             */
            distance: number | null;
            /**
             * Reason
             * @description Why it lies outside the domain.
             */
            reason: ("new_pattern" | "extreme" | "no_neighbour" | "far_from_classes" | "incomplete" | "unusable") | null;
            /**
             * N Filled
             * @description Missing values that were filled in from the training rows.
             */
            n_filled: number;
            /**
             * Coordinates
             * @description On the axes of the analysis's score plot.
             */
            coordinates: number[] | null;
        };
        /** NewToken */
        NewToken: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Token
             * @description Shown only now. Send it as `Authorization: Bearer <token>`.
             */
            token: string;
        };
        /**
         * Row normalisation
         * @description Even out dilution: divide by the row's sum, or by its median quotient (PQN).
         */
        "Normalize-Input": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "normalize";
            /**
             * Divide by
             * @default sum
             * @enum {string}
             */
            method?: "sum" | "pqn";
        };
        /**
         * Row normalisation
         * @description Even out dilution: divide by the row's sum, or by its median quotient (PQN).
         */
        "Normalize-Output": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "normalize";
            /**
             * Divide by
             * @default sum
             * @enum {string}
             */
            method: "sum" | "pqn";
        };
        /** Note */
        Note: {
            /**
             * Level
             * @description `info` is an assumption, `warning` a doubt to look at, and `error` stops the import.
             * @enum {string}
             */
            level: "info" | "warning" | "error";
            /**
             * Code
             * @description The kind of note, such as `replicates_grouped` or `stray_text`.
             */
            code: string;
            /** Message */
            message: string;
            /**
             * Fixes
             * @default []
             */
            fixes: components["schemas"]["OptionFix"][];
            /**
             * File
             * @description The source file it is about, counted from 0; null if it is about the whole table.
             */
            file: number | null;
            /**
             * Last File
             * @description A note that several files share is given once: `file` is the first, and this the last.
             */
            last_file: number | null;
        };
        /** Notice */
        Notice: {
            /** Code */
            code: string;
            /**
             * Field
             * @description The dialog field that it belongs beside.
             */
            field: string | null;
            /**
             * Level
             * @default info
             * @enum {string}
             */
            level: "info" | "warning";
            /** Message */
            message: string;
            caveat: components["schemas"]["Caveat"] | null;
        };
        /** OptionFix */
        OptionFix: {
            /**
             * Label
             * @description The text of a button.
             */
            label: string;
            /**
             * Options
             * @description Fields to replace in the options that were sent.
             */
            options: {
                [key: string]: components["schemas"]["JsonValue"];
            };
        };
        /**
         * OutOfFold
         * @description Each tested row of the first repeat, as placed by a model that never saw it.
         */
        OutOfFold: {
            /**
             * Format Version
             * @default 1
             * @constant
             */
            format_version: 1;
            /**
             * Indices
             * @description In `training_predictions`. Every other list with an entry per row follows this one.
             */
            indices: number[];
            /** N Folds */
            n_folds: number;
            /**
             * Merged Folds
             * @description The analysis has too many folds to fit again, so neighbouring ones were left out together.
             */
            merged_folds: boolean;
            scores: components["schemas"]["ScorePlot"];
            /** Acceptance */
            acceptance: components["schemas"]["ClassDistances"][] | null;
        };
        /** OutOfFoldDetail */
        OutOfFoldDetail: {
            /**
             * Abridged
             * @description The whole length of each list that `abridge` has cut, by its path in `result`.
             * @default {}
             */
            abridged: {
                [key: string]: number;
            };
            /** Id */
            id: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "completed" | "failed" | "cancelled";
            /**
             * Progress
             * @description From 0 to 1.
             */
            progress: number;
            /**
             * Error
             * @description Why it failed, in a sentence.
             */
            error: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Started At */
            started_at: string | null;
            /** Finished At */
            finished_at: string | null;
            result: components["schemas"]["OutOfFold"] | null;
        };
        /** Outliers */
        Outliers: {
            /**
             * Kind
             * @description The model's latent variables, or principal components of the features that reach it.
             * @enum {string}
             */
            kind: "pca" | "pls";
            /** N Components */
            n_components: number;
            /**
             * Within Classes
             * @description For a classifier: each row is measured from its own class's mean, and in units of that
             *     class's spread. The limits hold for every class.
             */
            within_classes: boolean;
            /** T2 */
            t2: number[];
            /** Q */
            q: number[];
            /** @description Each holds 95% of ordinary rows. */
            limits: components["schemas"]["Limits"];
            /** @description Each holds all rows of an ordinary table of this size, 95 times in 100. */
            outlier_limits: components["schemas"]["Limits"];
            /**
             * Flagged
             * @description The rows past `limits` or with a wild value: outliers first, then by `excess`.
             */
            flagged: components["schemas"]["FlaggedRow"][];
        };
        /** Page[ComparisonSummary] */
        Page_ComparisonSummary_: {
            /** Items */
            items: components["schemas"]["ComparisonSummary"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[ExperimentSummary] */
        Page_ExperimentSummary_: {
            /** Items */
            items: components["schemas"]["ExperimentSummary"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[ListedAnalysis] */
        Page_ListedAnalysis_: {
            /** Items */
            items: components["schemas"]["ListedAnalysis"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[LogLine] */
        Page_LogLine_: {
            /** Items */
            items: components["schemas"]["LogLine"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[ModelSummary] */
        Page_ModelSummary_: {
            /** Items */
            items: components["schemas"]["ModelSummary"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[PredictionSummary] */
        Page_PredictionSummary_: {
            /** Items */
            items: components["schemas"]["PredictionSummary"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[SavedMap] */
        Page_SavedMap_: {
            /** Items */
            items: components["schemas"]["SavedMap"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[SelectionSummary] */
        Page_SelectionSummary_: {
            /** Items */
            items: components["schemas"]["SelectionSummary"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[TokenSummary] */
        Page_TokenSummary_: {
            /** Items */
            items: components["schemas"]["TokenSummary"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /**
         * Palette
         * @description Of all of a column's values, so that a class looks alike whichever rows are used.
         */
        Palette: {
            /**
             * Classes
             * @description In the order in which they are listed.
             */
            classes: string[];
            /**
             * Styles
             * @description For the classes in turn. If there are more classes, the styles start again.
             */
            styles: components["schemas"]["Style"][];
        };
        /** PasswordChange */
        PasswordChange: {
            /** Current Password */
            current_password: string;
            /** New Password */
            new_password: string;
        };
        /** Performance */
        Performance: {
            /** Analyte */
            analyte: string | null;
            overall: components["schemas"]["Figures"];
            /** @description The last 20 samples, by time of measurement. */
            latest: components["schemas"]["Figures"];
            validated: components["schemas"]["Figures"] | null;
            /** Warning */
            warning: string | null;
        };
        /** PermutationTest */
        PermutationTest: {
            /** P Value */
            p_value: number;
            /** N Permutations */
            n_permutations: number;
            /**
             * Statistic
             * @enum {string}
             */
            statistic: "balanced_accuracy" | "q2";
            /** Observed */
            observed: number;
            /**
             * Null
             * @description The statistic under each permutation, for the histogram.
             */
            null: number[];
            /**
             * Shuffled
             * @description How the labels were moved, in words.
             */
            shuffled: string;
            fit: components["schemas"]["PermutedFit"] | null;
        };
        /**
         * PermutedFit
         * @description Of the 0/1 responses of PLS-DA and OPLS-DA, under each permutation.
         */
        PermutedFit: {
            /**
             * Correlation
             * @description With the true labels, without its sign.
             */
            correlation: number[];
            /** R2Y */
            r2y: number[];
            /** Q2 */
            q2: number[];
            /** Q2 P Value */
            q2_p_value: number;
        };
        /** PhotoOptions */
        "PhotoOptions-Input": {
            /** Rows */
            rows?: number | null;
            /**
             * Columns
             * @description Both by default as found.
             */
            columns?: number | null;
            /**
             * Corners
             * @description The centres of A1, the end of row A, the last well and the start of the last row, as [x, y]
             *     in pixels of the upright picture. By default they are found in each picture.
             */
            corners?: number[][] | null;
            /**
             * Follow
             * @description Where the plate has clearly moved away from `corners`, take the grid that is found.
             * @default false
             */
            follow?: boolean;
            /**
             * Pictures
             * @description The corners of single pictures, by file name, instead of `corners`.
             * @default {}
             */
            pictures?: {
                [key: string]: number[][];
            };
            /**
             * A1
             * @description Where A1 is in a grid that is found. By default top left; top right on a plate on end.
             */
            a1?: ("top left" | "top right" | "bottom right" | "bottom left") | null;
            /**
             * Spot
             * @description The sampled spot's diameter, in well spacings. By default 0.3, or less for small spots.
             */
            spot?: number | null;
            /**
             * White
             * @description A white patch to balance by, as [along row A, down column 1] in well spacings from A1, so
             *     that it moves with the plate.
             */
            white?: number[] | null;
            /**
             * Colour
             * @description The features of each well. Also for a table that holds R, G and B.
             * @default [
             *       "rgb"
             *     ]
             */
            colour?: ("rgb" | "lab" | "hsv" | "absorbance" | "delta_e")[];
        };
        /** PhotoOptions */
        "PhotoOptions-Output": {
            /** Rows */
            rows: number | null;
            /**
             * Columns
             * @description Both by default as found.
             */
            columns: number | null;
            /**
             * Corners
             * @description The centres of A1, the end of row A, the last well and the start of the last row, as [x, y]
             *     in pixels of the upright picture. By default they are found in each picture.
             */
            corners: number[][] | null;
            /**
             * Follow
             * @description Where the plate has clearly moved away from `corners`, take the grid that is found.
             * @default false
             */
            follow: boolean;
            /**
             * Pictures
             * @description The corners of single pictures, by file name, instead of `corners`.
             * @default {}
             */
            pictures: {
                [key: string]: number[][];
            };
            /**
             * A1
             * @description Where A1 is in a grid that is found. By default top left; top right on a plate on end.
             */
            a1: ("top left" | "top right" | "bottom right" | "bottom left") | null;
            /**
             * Spot
             * @description The sampled spot's diameter, in well spacings. By default 0.3, or less for small spots.
             */
            spot: number | null;
            /**
             * White
             * @description A white patch to balance by, as [along row A, down column 1] in well spacings from A1, so
             *     that it moves with the plate.
             */
            white: number[] | null;
            /**
             * Colour
             * @description The features of each well. Also for a table that holds R, G and B.
             * @default [
             *       "rgb"
             *     ]
             */
            colour: ("rgb" | "lab" | "hsv" | "absorbance" | "delta_e")[];
        };
        /** PhotoView */
        PhotoView: {
            /** File */
            file: string;
            /** Width */
            width: number;
            /**
             * Height
             * @description Of the upright picture, in pixels.
             */
            height: number;
            /** Rows */
            rows: number;
            /** Columns */
            columns: number;
            /** Corners */
            corners: number[][];
            /**
             * Found
             * @description The corners were not given.
             */
            found: boolean;
            /**
             * Doubt
             * @description Why the grid needs a look.
             */
            doubt: string | null;
            /** Spot */
            spot: number;
            /**
             * White
             * @description The white patch's centre, in pixels.
             */
            white: number[] | null;
            /**
             * Colours
             * @description As #rrggbb, row after row. Null for a well outside the picture.
             */
            colours: (string | null)[];
            /**
             * Picture
             * @description A reduced copy, as a data URL. Only in previews.
             */
            picture: string | null;
        };
        /**
         * Picked
         * @description What a search chose for a candidate, as against what the search was told to use.
         */
        "Picked-Input": {
            /** Method */
            method?: string | null;
            /**
             * Params
             * @default {}
             */
            params?: {
                [key: string]: number | string | null;
            };
            /** Scaling */
            scaling?: ("autoscale" | "center" | "pareto" | "none") | null;
            /**
             * Steps
             * @description By name, so that a step stays picked when its settings are changed.
             * @default []
             */
            steps?: string[];
            /**
             * Own Steps
             * @description Those of the search's request. They were not picked, even if `steps` has their name.
             * @default []
             */
            own_steps?: (components["schemas"]["AxisRange-Input"] | components["schemas"]["CutOut-Input"] | components["schemas"]["Absorbance-Input"] | components["schemas"]["KubelkaMunk-Input"] | components["schemas"]["Despike-Input"] | components["schemas"]["Snv"] | components["schemas"]["Msc"] | components["schemas"]["Emsc-Input"] | components["schemas"]["SavitzkyGolay-Input"] | components["schemas"]["Baseline-Input"] | components["schemas"]["Detrend-Input"] | components["schemas"]["Normalize-Input"] | components["schemas"]["UnitLength"] | components["schemas"]["Log-Input"] | components["schemas"]["DropSparse-Input"] | components["schemas"]["Impute-Input"])[];
        };
        /**
         * Picked
         * @description What a search chose for a candidate, as against what the search was told to use.
         */
        "Picked-Output": {
            /** Method */
            method: string | null;
            /**
             * Params
             * @default {}
             */
            params: {
                [key: string]: number | string | null;
            };
            /** Scaling */
            scaling: ("autoscale" | "center" | "pareto" | "none") | null;
            /**
             * Steps
             * @description By name, so that a step stays picked when its settings are changed.
             * @default []
             */
            steps: string[];
            /**
             * Own Steps
             * @description Those of the search's request. They were not picked, even if `steps` has their name.
             * @default []
             */
            own_steps: (components["schemas"]["AxisRange-Output"] | components["schemas"]["CutOut-Output"] | components["schemas"]["Absorbance-Output"] | components["schemas"]["KubelkaMunk-Output"] | components["schemas"]["Despike-Output"] | components["schemas"]["Snv"] | components["schemas"]["Msc"] | components["schemas"]["Emsc-Output"] | components["schemas"]["SavitzkyGolay-Output"] | components["schemas"]["Baseline-Output"] | components["schemas"]["Detrend-Output"] | components["schemas"]["Normalize-Output"] | components["schemas"]["UnitLength"] | components["schemas"]["Log-Output"] | components["schemas"]["DropSparse-Output"] | components["schemas"]["Impute-Output"])[];
        };
        /**
         * Pivot
         * @description How the lines of a long table, one for each sample and dye, become a row for each sample.
         */
        Pivot: {
            /**
             * Rows
             * @description The columns that together tell one measurement from another.
             * @example [
             *       "Sample"
             *     ]
             */
            rows: string[];
            /**
             * Feature
             * @description The column whose values name the features.
             * @example Dye
             */
            feature: string;
            /**
             * Values
             * @description The columns of numbers. With several, a feature has the name of both: `Dye 1 R`.
             * @example [
             *       "R",
             *       "G",
             *       "B"
             *     ]
             */
            values: string[];
        };
        /**
         * PlateMap
         * @description What each well holds.
         */
        PlateMap: {
            /** Rows */
            rows: number;
            /** Columns */
            columns: number;
            /**
             * Variables
             * @description By variable, then by well. `sensor`, `role` (sample, blank or empty) and `sample` have a
             *     meaning; the others become metadata. A well that no variable names is empty.
             * @example {
             *       "role": {
             *         "A1": "blank"
             *       },
             *       "sensor": {
             *         "A1": "dye 1"
             *       }
             *     }
             */
            variables: {
                [key: string]: {
                    [key: string]: string;
                };
            };
        };
        /** PlateOptions */
        "PlateOptions-Input": {
            /** @description For all plates. By default a map among the files, or else the export's own. */
            map?: components["schemas"]["PlateMap"] | null;
            /**
             * Maps
             * @description For chosen plates, instead of `map`.
             * @default []
             */
            maps?: components["schemas"]["ChosenMap"][];
            /**
             * Places Only
             * @description The maps say where samples lie, not what they are: their labels are not taken, and their
             *     sample names hold for one plate only. By default so for a model's own map on new plates.
             */
            places_only?: boolean | null;
            /**
             * Reads
             * @description Counted from 0. By default all; with several, there is a feature per sensor and read.
             */
            reads?: number[] | null;
            /**
             * Background
             * @description A sensor whose reading is subtracted first, from samples and blanks alike.
             */
            background?: string | null;
            /**
             * Signal
             * @description I, I - I0, I / I0, (I - I0) / I0 or -log10(I / I0).
             * @default raw
             * @enum {string}
             */
            signal?: "raw" | "difference" | "ratio" | "relative" | "absorbance";
            /**
             * Reference
             * @description I0 is the same sensor's blank on the same plate, or the same well's first reading. By
             *     default the blank, unless there is none and the wells were read several times.
             */
            reference?: ("blank" | "time_zero") | null;
            /**
             * Combine
             * @description Of replicate wells, taken of each term before the formula. `none` gives each a row.
             * @default none
             * @enum {string}
             */
            combine?: "none" | "mean" | "median";
            /**
             * @default {
             *       "take": "times",
             *       "window": 5
             *     }
             */
            kinetics?: components["schemas"]["Kinetics-Input"];
            /**
             * Series
             * @description Each list names, in order of time, files' plates that are one plate read again. By default
             *     those whose names differ only in `before` and `after`, or in a time such as `10min`.
             */
            series?: string[][] | null;
            /**
             * Name Labels
             * @description A column for each part of the plates' names, cut at `_`, `-` and spaces; "" skips a part.
             *     By default the parts that vary.
             * @example [
             *       "analyte",
             *       "",
             *       "run"
             *     ]
             */
            name_labels?: string[] | null;
            /**
             * Day First
             * @description Whether 4/11/2024 is in November. By default as the other plates' dates show.
             */
            day_first?: boolean | null;
            /**
             * Left Out
             * @default []
             */
            left_out?: components["schemas"]["LeftOutWell-Input"][];
        };
        /** PlateOptions */
        "PlateOptions-Output": {
            /** @description For all plates. By default a map among the files, or else the export's own. */
            map: components["schemas"]["PlateMap"] | null;
            /**
             * Maps
             * @description For chosen plates, instead of `map`.
             * @default []
             */
            maps: components["schemas"]["ChosenMap"][];
            /**
             * Places Only
             * @description The maps say where samples lie, not what they are: their labels are not taken, and their
             *     sample names hold for one plate only. By default so for a model's own map on new plates.
             */
            places_only: boolean | null;
            /**
             * Reads
             * @description Counted from 0. By default all; with several, there is a feature per sensor and read.
             */
            reads: number[] | null;
            /**
             * Background
             * @description A sensor whose reading is subtracted first, from samples and blanks alike.
             */
            background: string | null;
            /**
             * Signal
             * @description I, I - I0, I / I0, (I - I0) / I0 or -log10(I / I0).
             * @default raw
             * @enum {string}
             */
            signal: "raw" | "difference" | "ratio" | "relative" | "absorbance";
            /**
             * Reference
             * @description I0 is the same sensor's blank on the same plate, or the same well's first reading. By
             *     default the blank, unless there is none and the wells were read several times.
             */
            reference: ("blank" | "time_zero") | null;
            /**
             * Combine
             * @description Of replicate wells, taken of each term before the formula. `none` gives each a row.
             * @default none
             * @enum {string}
             */
            combine: "none" | "mean" | "median";
            /**
             * @default {
             *       "take": "times",
             *       "window": 5
             *     }
             */
            kinetics: components["schemas"]["Kinetics-Output"];
            /**
             * Series
             * @description Each list names, in order of time, files' plates that are one plate read again. By default
             *     those whose names differ only in `before` and `after`, or in a time such as `10min`.
             */
            series: string[][] | null;
            /**
             * Name Labels
             * @description A column for each part of the plates' names, cut at `_`, `-` and spaces; "" skips a part.
             *     By default the parts that vary.
             * @example [
             *       "analyte",
             *       "",
             *       "run"
             *     ]
             */
            name_labels: string[] | null;
            /**
             * Day First
             * @description Whether 4/11/2024 is in November. By default as the other plates' dates show.
             */
            day_first: boolean | null;
            /**
             * Left Out
             * @default []
             */
            left_out: components["schemas"]["LeftOutWell-Output"][];
        };
        /** PlateView */
        PlateView: {
            /** Name */
            name: string;
            /** Files */
            files: string[];
            /** Rows */
            rows: number;
            /** Columns */
            columns: number;
            /** Date */
            date: string | null;
            /**
             * Map
             * @description Its place in `maps`.
             */
            map: number | null;
            /**
             * Readings
             * @description One for each read and time. Of very many, only some.
             */
            readings: components["schemas"]["ShownRead"][];
            /** Overflowed */
            overflowed: string[];
            /**
             * Same As
             * @description Other plates with the same readings.
             */
            same_as: string[];
            /**
             * Table Rows
             * @description By well, the row of the table that it went into. Blanks have none.
             */
            table_rows: {
                [key: string]: number;
            };
            /**
             * Samples
             * @description By well, that row's sample, as the table and a prediction's verdicts name it.
             * @default {}
             */
            samples: {
                [key: string]: string;
            };
        };
        /**
         * PlatesView
         * @description The plates behind a table.
         */
        PlatesView: {
            /** Plates */
            plates: components["schemas"]["PlateView"][];
            /**
             * Reads
             * @description All that the plates hold, chosen or not.
             */
            reads: components["schemas"]["ReadInfo"][];
            /**
             * Maps
             * @description Those in use, wherever they came from.
             */
            maps: components["schemas"]["PlateMap"][];
            /**
             * Sensors
             * @description The background included.
             */
            sensors: string[];
            /** @description As applied: with the maps that were found in files, and each default settled. */
            options: components["schemas"]["PlateOptions-Output"];
            /**
             * Name Parts
             * @description Of the first plate's name, one for each of `options.name_labels`.
             */
            name_parts: string[];
            /**
             * Formula
             * @description In words.
             */
            formula: string;
            worked: components["schemas"]["WorkedWell"] | null;
            /**
             * Method
             * @description Sentences for a methods paragraph.
             */
            method: string;
            /**
             * Photos
             * @description Where the wells were sampled, for plates that were photographed.
             * @default []
             */
            photos: components["schemas"]["PhotoView"][];
            /** @description As applied to those. */
            photo_options: components["schemas"]["PhotoOptions-Output"] | null;
        };
        /** PlottedAgreement */
        PlottedAgreement: {
            /** N Rows */
            n_rows: number;
            /** N Features */
            n_features: number;
            /**
             * Preprocessing
             * @description The steps that ran, with any filling of missing values that they needed. Empty if raw.
             */
            preprocessing: (components["schemas"]["AxisRange-Output"] | components["schemas"]["CutOut-Output"] | components["schemas"]["Absorbance-Output"] | components["schemas"]["KubelkaMunk-Output"] | components["schemas"]["Despike-Output"] | components["schemas"]["Snv"] | components["schemas"]["Msc"] | components["schemas"]["Emsc-Output"] | components["schemas"]["SavitzkyGolay-Output"] | components["schemas"]["Baseline-Output"] | components["schemas"]["Detrend-Output"] | components["schemas"]["Normalize-Output"] | components["schemas"]["UnitLength"] | components["schemas"]["Log-Output"] | components["schemas"]["DropSparse-Output"] | components["schemas"]["Impute-Output"])[];
            /**
             * Label Scale
             * @description The number behind each label, where the column is a quantity and not a set of classes.
             */
            label_scale: {
                [key: string]: number;
            } | null;
            /** @description Where the column is a set of classes. */
            palette: components["schemas"]["Palette"] | null;
            spectral_axis: components["schemas"]["FigureAxis"] | null;
            /**
             * N Replicated
             * @description Samples with more than one row. Only their rows are listed.
             */
            n_replicated: number;
            /**
             * Limit
             * @description A distance above it is unusual: the upper quartile plus three interquartile ranges.
             */
            limit: number | null;
            /** Median Between Share */
            median_between_share: number | null;
            /** Replicates */
            replicates: components["schemas"]["Replicate"][];
            /** Features */
            features: components["schemas"]["Repeatability"][];
            /**
             * Figures
             * @description By row and by feature. Empty without replicates.
             */
            figures: components["schemas"]["Figure"][];
        };
        /** PlottedMissingValues */
        PlottedMissingValues: {
            /** N Rows */
            n_rows: number;
            /** N Features */
            n_features: number;
            /**
             * Preprocessing
             * @description The steps that ran, with any filling of missing values that they needed. Empty if raw.
             */
            preprocessing: (components["schemas"]["AxisRange-Output"] | components["schemas"]["CutOut-Output"] | components["schemas"]["Absorbance-Output"] | components["schemas"]["KubelkaMunk-Output"] | components["schemas"]["Despike-Output"] | components["schemas"]["Snv"] | components["schemas"]["Msc"] | components["schemas"]["Emsc-Output"] | components["schemas"]["SavitzkyGolay-Output"] | components["schemas"]["Baseline-Output"] | components["schemas"]["Detrend-Output"] | components["schemas"]["Normalize-Output"] | components["schemas"]["UnitLength"] | components["schemas"]["Log-Output"] | components["schemas"]["DropSparse-Output"] | components["schemas"]["Impute-Output"])[];
            /**
             * Label Scale
             * @description The number behind each label, where the column is a quantity and not a set of classes.
             */
            label_scale: {
                [key: string]: number;
            } | null;
            /** @description Where the column is a set of classes. */
            palette: components["schemas"]["Palette"] | null;
            spectral_axis: components["schemas"]["FigureAxis"] | null;
            /** N Missing */
            n_missing: number;
            /**
             * Features
             * @description Those with a gap.
             */
            features: components["schemas"]["FeatureGaps"][];
            /**
             * Rows
             * @description Those with a gap.
             */
            rows: components["schemas"]["RowGaps"][];
            /** Classes */
            classes: components["schemas"]["ClassGaps"][];
            /** Constant Features */
            constant_features: string[];
            figure: components["schemas"]["Figure"] | null;
        };
        /** Points */
        Points: {
            /**
             * Name
             * @description Marks of one name share an entry of the legend, and are hidden together.
             */
            name: string | null;
            /**
             * Class Name
             * @description The class whose colour it has, if `name` does not say.
             */
            class_name: string | null;
            style: components["schemas"]["Style"];
            /** X */
            x: number[];
            /** Y */
            y: number[];
            /** Z */
            z: number[] | null;
            /**
             * Hover
             * @description For each position. Null shows its coordinates, and an empty list nothing. A line may have
             *     one for all, which is shown with the coordinates.
             */
            hover: string[] | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "points";
            /**
             * Size
             * @default 8
             */
            size: number;
            /**
             * Outlined
             * @default false
             */
            outlined: boolean;
            /**
             * Shades
             * @description On the figure's colour scale, in place of the style's colour.
             */
            shades: number[] | null;
            /** Labels */
            labels: string[] | null;
            spans: components["schemas"]["Spans"] | null;
            /**
             * Rows
             * @description The table rows that each point stands for, by which it can be selected.
             */
            rows: number[][] | null;
        };
        /** Prediction */
        Prediction: {
            /**
             * Row
             * @description Null for an average of replicates, or a sample's verdict; `rows` lists them.
             */
            row: number | null;
            /** Rows */
            rows: number[] | null;
            /** Sample */
            sample: string;
            /** True */
            true: string | number | null;
            /** Predicted */
            predicted: string | number | null;
            /**
             * Scores
             * @description One per class, the highest winning; null for a class that the model never saw.
             */
            scores: (number | null)[] | null;
            /**
             * Accepted
             * @description SIMCA: every class that accepts it. For a sample's verdict, those that accept at least as
             *     many replicates as voted for the verdict.
             */
            accepted: string[] | null;
            /**
             * Votes
             * @description How many of a sample's replicates got each class, the verdict first.
             */
            votes: components["schemas"]["Vote"][] | null;
            /** Fold */
            fold: number | null;
            /**
             * Repeat
             * @default 0
             */
            repeat: number;
        };
        /** PredictionDetail */
        PredictionDetail: {
            /**
             * Abridged
             * @description The whole length of each list that `abridge` has cut, by its path in `result`.
             * @default {}
             */
            abridged: {
                [key: string]: number;
            };
            /** Id */
            id: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "completed" | "failed" | "cancelled";
            /**
             * Progress
             * @description From 0 to 1.
             */
            progress: number;
            /**
             * Error
             * @description Why it failed, in a sentence.
             */
            error: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Started At */
            started_at: string | null;
            /** Finished At */
            finished_at: string | null;
            /** Name */
            name: string;
            /** Analysis Id */
            analysis_id: string | null;
            /**
             * Model Id
             * @description It was sent to one of the two.
             */
            model_id: string | null;
            /** Filenames */
            filenames: string[];
            /** N Rows */
            n_rows: number;
            /** N Samples */
            n_samples: number;
            /**
             * Summary
             * @description The answer in a few sentences, once completed.
             */
            summary: string | null;
            /**
             * Notes
             * @description What the reader assumed about the file.
             */
            notes: components["schemas"]["Note"][];
            result: components["schemas"]["PredictionResult"] | null;
        };
        /** PredictionResult */
        PredictionResult: {
            /**
             * Format Version
             * @default 2
             * @constant
             */
            format_version: 2;
            /**
             * Task
             * @enum {string}
             */
            task: "classification" | "regression" | "exploration";
            /** Summary */
            summary: string;
            /** Label Column */
            label_column: string | null;
            /** Classes */
            classes: string[] | null;
            /** Score Kind */
            score_kind: ("probability" | "score" | "votes" | "closeness") | null;
            /** Rows */
            rows: components["schemas"]["NewPrediction"][];
            /**
             * Samples
             * @description Both in the order of the file.
             */
            samples: components["schemas"]["NewPrediction"][];
            /** N Filled */
            n_filled: number;
            /**
             * N Calibration Samples
             * @description The held-out training samples that set the limit of the domain.
             */
            n_calibration_samples: number;
            /**
             * Only Selected Features
             * @description The file lacks features that selection dropped, so the domain is that of the others.
             * @default false
             */
            only_selected_features: boolean;
            /**
             * N Training Rows
             * @description The labelled rows that are copies of training rows. The external test leaves them out.
             */
            n_training_rows: number;
            external_test: components["schemas"]["ExternalTest"] | null;
            /** Notices */
            notices: components["schemas"]["Notice"][];
            /**
             * Advice
             * @description For each of `samples`, if a released model predicted them.
             * @default []
             */
            advice: components["schemas"]["SampleAdvice"][];
        };
        /** PredictionSummary */
        PredictionSummary: {
            /** Id */
            id: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "completed" | "failed" | "cancelled";
            /**
             * Progress
             * @description From 0 to 1.
             */
            progress: number;
            /**
             * Error
             * @description Why it failed, in a sentence.
             */
            error: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Started At */
            started_at: string | null;
            /** Finished At */
            finished_at: string | null;
            /** Name */
            name: string;
            /** Analysis Id */
            analysis_id: string | null;
            /**
             * Model Id
             * @description It was sent to one of the two.
             */
            model_id: string | null;
            /** Filenames */
            filenames: string[];
            /** N Rows */
            n_rows: number;
            /** N Samples */
            n_samples: number;
            /**
             * Summary
             * @description The answer in a few sentences, once completed.
             */
            summary: string | null;
        };
        /**
         * Preliminary
         * @description The cross-validated answer without its p-value. The permutations change nothing in it.
         */
        Preliminary: {
            /** Headline */
            headline: string;
            /** Summary */
            summary: string;
            /**
             * Pooled
             * @description The single figures of the result's `cv.pooled`.
             */
            pooled: {
                [key: string]: number;
            };
            /** Per Sample */
            per_sample: {
                [key: string]: number;
            } | null;
            interval: components["schemas"]["Interval"] | null;
            /** Baseline */
            baseline: number;
            /** Notices */
            notices: components["schemas"]["Notice"][];
        };
        /** Problem */
        Problem: {
            /**
             * Field
             * @description The request field at fault, as a dotted path such as `params.n_components`.
             */
            field: string | null;
            /** Message */
            message: string;
            /**
             * Fix
             * @description Import options that would mend it, if any would.
             */
            fix?: {
                [key: string]: unknown;
            } | null;
        };
        /** ProcessedViewRequest */
        ProcessedViewRequest: {
            /**
             * Rows
             * @description 0-based rows of the table; all by default.
             */
            rows?: number[] | null;
            /**
             * Label Column
             * @description The column to colour by.
             */
            label_column?: string | null;
            /**
             * Preprocessing
             * @default []
             */
            preprocessing?: (components["schemas"]["AxisRange-Input"] | components["schemas"]["CutOut-Input"] | components["schemas"]["Absorbance-Input"] | components["schemas"]["KubelkaMunk-Input"] | components["schemas"]["Despike-Input"] | components["schemas"]["Snv"] | components["schemas"]["Msc"] | components["schemas"]["Emsc-Input"] | components["schemas"]["SavitzkyGolay-Input"] | components["schemas"]["Baseline-Input"] | components["schemas"]["Detrend-Input"] | components["schemas"]["Normalize-Input"] | components["schemas"]["UnitLength"] | components["schemas"]["Log-Input"] | components["schemas"]["DropSparse-Input"] | components["schemas"]["Impute-Input"])[];
        };
        /** Provenance */
        Provenance: {
            /** Data Hash */
            data_hash: string;
            /** Versions */
            versions: {
                [key: string]: string;
            };
        };
        /**
         * QualityControl
         * @description It learns from QC and blank rows alone, so it runs once, before averaging and the folds.
         */
        "QualityControl-Input": {
            /**
             * Correct Drift
             * @default false
             */
            correct_drift?: boolean;
            /**
             * Order Column
             * @description The injection order, for the drift. By default a column that is named like it.
             */
            order_column?: string | null;
            /**
             * Batch Column
             * @description Each batch has a drift of its own. By default a column named like it; false for none.
             */
            batch_column?: string | false | null;
            /**
             * Max Rsd
             * @description Of a feature in the QCs, after any drift correction: 0.3 is 30%.
             */
            max_rsd?: number | null;
            /**
             * Max Missing
             * @description The share of the QCs in which a feature may be missing.
             */
            max_missing?: number | null;
            /**
             * Min Blank Ratio
             * @description Of a feature's median in the QCs to its mean in the blanks.
             */
            min_blank_ratio?: number | null;
        };
        /**
         * QualityControl
         * @description It learns from QC and blank rows alone, so it runs once, before averaging and the folds.
         */
        "QualityControl-Output": {
            /**
             * Correct Drift
             * @default false
             */
            correct_drift: boolean;
            /**
             * Order Column
             * @description The injection order, for the drift. By default a column that is named like it.
             */
            order_column: string | null;
            /**
             * Batch Column
             * @description Each batch has a drift of its own. By default a column named like it; false for none.
             */
            batch_column: string | false | null;
            /**
             * Max Rsd
             * @description Of a feature in the QCs, after any drift correction: 0.3 is 30%.
             */
            max_rsd: number | null;
            /**
             * Max Missing
             * @description The share of the QCs in which a feature may be missing.
             */
            max_missing: number | null;
            /**
             * Min Blank Ratio
             * @description Of a feature's median in the QCs to its mean in the blanks.
             */
            min_blank_ratio: number | null;
        };
        /** QualityReport */
        QualityReport: {
            /** Summary */
            summary: string;
            /** Control Rows */
            control_rows: number[];
            /** Blank Rows */
            blank_rows: number[];
            /** Features */
            features: components["schemas"]["FeatureQuality"][];
        };
        /** QuantityMetrics */
        QuantityMetrics: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            task: "regression";
            /** N */
            n: number;
            /** Rmse */
            rmse: number;
            /** Mae */
            mae: number | null;
            /**
             * Bias
             * @description Predicted minus reference.
             */
            bias: number | null;
            /**
             * R2
             * @description 1 - squared error / total sum of squares.
             */
            r2: number | null;
            /**
             * Q2
             * @description `r2` by its name for held-out predictions; null for training.
             */
            q2: number | null;
            /** Rpd */
            rpd: number | null;
        } & {
            [key: string]: number | null;
        };
        /**
         * Range
         * @description A value on a limit is within it.
         */
        "Range-Input": {
            /** Low */
            low?: number | null;
            /** High */
            high?: number | null;
        };
        /**
         * Range
         * @description A value on a limit is within it.
         */
        "Range-Output": {
            /** Low */
            low: number | null;
            /** High */
            high: number | null;
        };
        /**
         * ReadBack
         * @description A signal as a concentration. Where the curve cannot give a figure, it is null.
         */
        ReadBack: {
            /** Sample */
            sample: string;
            /** Analyte */
            analyte: string | null;
            /** Rows */
            rows: number[];
            /** Signal */
            signal: number | null;
            /**
             * Concentration
             * @description Null outside the calibrated range; `extrapolated` then holds what the curve would say.
             */
            concentration: number | null;
            /** Extrapolated */
            extrapolated: number | null;
            /** Low */
            low: number | null;
            /**
             * High
             * @description The interval, at the level 1 - alpha.
             */
            high: number | null;
            /**
             * Remark
             * @default
             */
            remark: string;
        };
        /** ReadInfo */
        ReadInfo: {
            /** Name */
            name: string;
            /**
             * Times
             * @description Null for an end point.
             */
            times: number[] | null;
            /** Time Unit */
            time_unit: string;
            /**
             * Wavelength
             * @description In nm, for a point of a spectrum.
             */
            wavelength: number | null;
        };
        /**
         * Recordings
         * @description Consecutive rows are one sample until one of `columns` changes, or `clock` starts again.
         */
        "Recordings-Input": {
            /**
             * Kind
             * @default recordings
             * @constant
             */
            kind?: "recordings";
            /** Columns */
            columns: string[];
            /** Clock */
            clock?: string | null;
        };
        /**
         * Recordings
         * @description Consecutive rows are one sample until one of `columns` changes, or `clock` starts again.
         */
        "Recordings-Output": {
            /**
             * Kind
             * @default recordings
             * @constant
             */
            kind: "recordings";
            /** Columns */
            columns: string[];
            /** Clock */
            clock: string | null;
        };
        /**
         * Recovery
         * @description Held-out predictions against the reference, with the replicates of a sample averaged.
         */
        Recovery: {
            /**
             * Source
             * @enum {string}
             */
            source: "cross_validation" | "holdout";
            /** N */
            n: number;
            /** Slope */
            slope: number;
            /** Intercept */
            intercept: number;
            /** Slope Margin */
            slope_margin: number;
            /**
             * Intercept Margin
             * @description Half the width of the 95% interval.
             */
            intercept_margin: number;
            /**
             * Levels
             * @description Empty unless the reference values recur.
             */
            levels: components["schemas"]["Level"][];
            /** N Blanks */
            n_blanks: number;
            /**
             * Detection Limit
             * @description 3.3 SD of the blanks' held-out predictions, over the slope.
             */
            detection_limit: number | null;
            /** Summary */
            summary: string;
        };
        /** Release */
        Release: {
            /**
             * Name
             * @description By default the analysis's.
             */
            name?: string | null;
        };
        /** Repeatability */
        Repeatability: {
            /** Feature */
            feature: string;
            /** Position */
            position: number | null;
            /** Mean */
            mean: number;
            /** Within Sd */
            within_sd: number;
            /**
             * Between Sd
             * @description Null where there is only one sample.
             */
            between_sd: number | null;
            /**
             * Between Share
             * @description The share of the variance that lies between samples: the intraclass correlation.
             */
            between_share: number | null;
        };
        /** Replicate */
        Replicate: {
            /** Row */
            row: number;
            /** Sample */
            sample: string;
            /** Label */
            label: string;
            /**
             * Distance
             * @description Root mean square difference from its sample's median, in overall standard deviations.
             */
            distance: number;
            /**
             * Worst Feature
             * @description The feature in which it differs most.
             */
            worst_feature: string;
            /** Unusual */
            unusual: boolean;
        };
        /** Report */
        Report: {
            /**
             * Sent At
             * Format: date-time
             */
            sent_at: string;
            /** Sent By */
            sent_by: string | null;
            /** Columns */
            columns: components["schemas"]["ReportColumn"][];
            /** Lines */
            lines: components["schemas"]["ReportLine"][];
            /**
             * Remarks
             * @description Files that were left out, and warnings about the reading and the models.
             */
            remarks: components["schemas"]["ReportRemark"][];
        };
        /** ReportCell */
        ReportCell: {
            /**
             * Action
             * @enum {string}
             */
            action: "trust" | "measure_again" | "ask";
            /**
             * Reason
             * @description In a few plain words. Empty where there is nothing to add.
             */
            reason: string;
            /**
             * Answer
             * @description Rounded to suit its uncertainty. Null where none is given.
             */
            answer: string | null;
            /**
             * Uncertainty
             * @description The 95% interval, or how often that class was right in validation. Null outside the domain,
             *     where it is unknown.
             */
            uncertainty: string | null;
            /** Unit */
            unit: string | null;
            /**
             * Limits
             * @description Those that applied.
             */
            limits: string | null;
            /**
             * Conformity
             * @description Null without limits, and `undecided` for any answer that is not to be trusted.
             */
            conformity: ("pass" | "fail" | "undecided") | null;
            /**
             * Straddles
             * @description A limit lies within the interval.
             */
            straddles: boolean;
            /** Value */
            value: number | string | null;
            /** Low */
            low: number | null;
            /** High */
            high: number | null;
        };
        /** ReportColumn */
        ReportColumn: {
            /**
             * Title
             * @description The model's name, and the analyte of a calibration curve.
             */
            title: string;
            /** Model Id */
            model_id: string;
            /** Version */
            version: number;
            /** Predicts */
            predicts: string | null;
            /** Unit */
            unit: string | null;
            /** Limits */
            limits: string | null;
            /** Validation */
            validation: string;
        };
        /** ReportLine */
        ReportLine: {
            /** Sample */
            sample: string;
            /** File */
            file: string;
            /**
             * Cells
             * @description For each column. Null where that model got no such sample.
             */
            cells: (components["schemas"]["ReportCell"] | null)[];
            /**
             * Action
             * @description The most pressing of the cells'.
             * @enum {string}
             */
            action: "trust" | "measure_again" | "ask";
        };
        /** ReportRemark */
        ReportRemark: {
            /** Code */
            code: string;
            /** Message */
            message: string;
            /** Model Ids */
            model_ids: string[];
        };
        /** RequestCheck */
        RequestCheck: {
            /** @description With the defaults filled in, as far as errors allow. */
            request: components["schemas"]["AnalysisRequest-Output"];
            /** Errors */
            errors: components["schemas"]["Problem"][];
            /**
             * Notices
             * @default []
             */
            notices: components["schemas"]["Notice"][];
            /**
             * Advice
             * @default []
             */
            advice: components["schemas"]["Advice"][];
            /**
             * Tuned
             * @description The parameters that an inner loop chooses, those with a null in `request` included.
             * @default []
             */
            tuned: string[];
            search: components["schemas"]["SearchOffer"] | null;
            /**
             * N Models
             * @default 0
             */
            n_models: number;
            /**
             * Estimated Seconds
             * @description Computing time on one core.
             */
            estimated_seconds: number | null;
            /**
             * Suggested Permutations
             * @default 0
             */
            suggested_permutations: number;
            /**
             * N Rows
             * @default 0
             */
            n_rows: number;
            /**
             * N Samples
             * @default 0
             */
            n_samples: number;
            /**
             * N Features
             * @default 0
             */
            n_features: number;
            /**
             * N Sensors
             * @description Given where some have several features.
             * @default 0
             */
            n_sensors: number;
            /**
             * Selection Unit
             * @description What `feature_selection.k` counts.
             * @default feature
             * @enum {string}
             */
            selection_unit: "feature" | "sensor" | "interval";
            /**
             * N Selectable
             * @description How many of those there are.
             * @default 0
             */
            n_selectable: number;
            /**
             * N Controls
             * @description The table's QC injections.
             * @default 0
             */
            n_controls: number;
            /**
             * Excluded Samples
             * @description Those that lose rows to `exclusions`.
             * @default []
             */
            excluded_samples: string[];
            /**
             * Classes
             * @default []
             */
            classes: components["schemas"]["ClassSize"][];
            /**
             * N Folds
             * @default 0
             */
            n_folds: number;
            /**
             * Fold Diagram
             * @description The first 300 samples.
             * @default []
             */
            fold_diagram: components["schemas"]["SampleFolds"][];
        };
        /** Roc */
        Roc: {
            /**
             * Source
             * @enum {string}
             */
            source: "cross_validation" | "holdout";
            /**
             * Unit
             * @enum {string}
             */
            unit: "row" | "sample";
            /** Curves */
            curves: components["schemas"]["RocCurve"][];
        };
        /**
         * RocCurve
         * @description One class against the rest, as the threshold on its score falls.
         */
        RocCurve: {
            /** Label */
            label: string;
            /** Auc */
            auc: number;
            /** False Positive Rate */
            false_positive_rate: number[];
            /** True Positive Rate */
            true_positive_rate: number[];
        };
        /** RowGaps */
        RowGaps: {
            /** Row */
            row: number;
            /** Sample */
            sample: string;
            /** Label */
            label: string;
            /** N Missing */
            n_missing: number;
        };
        /**
         * RowLine
         * @description Each list fills the fields that it has.
         */
        RowLine: {
            /**
             * Row
             * @description Null for an average of replicates, or a sample's verdict; `rows` lists them.
             */
            row: number | null;
            /** Rows */
            rows: number[] | null;
            /** Sample */
            sample: string;
            /** True */
            true: string | number | null;
            /** Predicted */
            predicted: string | number | null;
            /**
             * Scores
             * @description One per class, the highest winning; null for a class that the model never saw.
             */
            scores: (number | null)[] | null;
            /**
             * Accepted
             * @description SIMCA: every class that accepts it. For a sample's verdict, those that accept at least as
             *     many replicates as voted for the verdict.
             */
            accepted: string[] | null;
            /**
             * Votes
             * @description How many of a sample's replicates got each class, the verdict first.
             */
            votes: components["schemas"]["Vote"][] | null;
            /** Fold */
            fold: number | null;
            /**
             * Repeat
             * @default 0
             */
            repeat: number;
            /** Coordinates */
            coordinates: number[] | null;
            /** T2 */
            t2: number | null;
            /** Q */
            q: number | null;
            /**
             * Excess
             * @description The larger of T² and Q, each over its 95% limit.
             */
            excess: number | null;
            flag: components["schemas"]["FlaggedRow"] | null;
            /**
             * N
             * @description How many predictions a line of `samples` gathers.
             */
            n: number | null;
            /** N Wrong */
            n_wrong: number | null;
            /**
             * Taken For
             * @description The wrong answers, the most frequent first.
             */
            taken_for: string[] | null;
        };
        /** Rows */
        Rows: {
            /**
             * Rows
             * @description 0-based rows of the revision that the call is about.
             */
            rows: number[];
        };
        /**
         * SPlot
         * @description For each predictive component of OPLS-DA, how each scaled feature goes with its scores.
         */
        SPlot: {
            /** Covariance */
            covariance: number[][];
            /** Correlation */
            correlation: number[][];
        };
        /** SampleAdvice */
        SampleAdvice: {
            /**
             * Action
             * @enum {string}
             */
            action: "trust" | "measure_again" | "ask";
            /**
             * Reason
             * @description In a few plain words. Empty where there is nothing to add.
             */
            reason: string;
            /**
             * Answer
             * @description Rounded to suit its uncertainty. Null where none is given.
             */
            answer: string | null;
            /**
             * Uncertainty
             * @description The 95% interval, or how often that class was right in validation. Null outside the domain,
             *     where it is unknown.
             */
            uncertainty: string | null;
            /** Unit */
            unit: string | null;
            /**
             * Limits
             * @description Those that applied.
             */
            limits: string | null;
            /**
             * Conformity
             * @description Null without limits, and `undecided` for any answer that is not to be trusted.
             */
            conformity: ("pass" | "fail" | "undecided") | null;
            /**
             * Straddles
             * @description A limit lies within the interval.
             */
            straddles: boolean;
        };
        /** SampleFolds */
        SampleFolds: {
            /** Sample */
            sample: string;
            /** Label */
            label: string | null;
            /**
             * Folds
             * @description For each of its rows, the fold that tests it in the first repeat; null if none does.
             */
            folds: (number | null)[];
            /** Held Out */
            held_out: boolean;
        };
        /** SavedMap */
        SavedMap: {
            /** Name */
            name: string;
            map: components["schemas"]["PlateMap"];
            /** Id */
            id: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
        /** SavedSelection */
        SavedSelection: {
            /**
             * Rows
             * @description 0-based rows of the revision that the call is about.
             */
            rows: number[];
            /**
             * N Gone
             * @description How many of the rows that were selected are not in this revision.
             * @default 0
             */
            n_gone: number;
            /** Id */
            id: string;
            /** Name */
            name: string;
        };
        /**
         * Savitzky-Golay
         * @description Smooth each spectrum, or take its first or second derivative.
         */
        "SavitzkyGolay-Input": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "savgol";
            /**
             * Window (points)
             * @default 11
             */
            window_length?: number;
            /**
             * Polynomial order
             * @default 2
             */
            polyorder?: number;
            /**
             * Derivative
             * @default 0
             */
            deriv?: number;
            /**
             * Gaps in the axis
             * @default followed
             * @enum {string}
             */
            axis?: "followed" | "ignored";
        };
        /**
         * Savitzky-Golay
         * @description Smooth each spectrum, or take its first or second derivative.
         */
        "SavitzkyGolay-Output": {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "savgol";
            /**
             * Window (points)
             * @default 11
             */
            window_length: number;
            /**
             * Polynomial order
             * @default 2
             */
            polyorder: number;
            /**
             * Derivative
             * @default 0
             */
            deriv: number;
            /**
             * Gaps in the axis
             * @default followed
             * @enum {string}
             */
            axis: "followed" | "ignored";
        };
        /** SchemeChoice */
        SchemeChoice: {
            /**
             * Name
             * @enum {string}
             */
            name: "group" | "stratified" | "kfold" | "stratified_group" | "leave_one_out" | "time_series" | "none";
            /** Label */
            label: string;
            /** Help */
            help: string;
            /**
             * Settings
             * @default []
             */
            settings: components["schemas"]["Setting"][];
            /**
             * Takes Folds
             * @default true
             */
            takes_folds: boolean;
            /**
             * Takes Repeats
             * @default true
             */
            takes_repeats: boolean;
            /**
             * Takes Order
             * @description It takes `order_column`, `window` and `gap`.
             * @default false
             */
            takes_order: boolean;
            /**
             * Validates
             * @description It has folds, which permutations, the leakage check and the feature curve need.
             * @default true
             */
            validates: boolean;
        };
        /**
         * ScorePlot
         * @description The training rows on the model's own axes, or on principal components if it has none.
         */
        ScorePlot: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "pca" | "lda" | "pls";
            /** Axes */
            axes: string[];
            /**
             * Explained Variance
             * @description Per axis, as a share: of the features' variance, or for LDA of that between classes.
             */
            explained_variance: number[];
            /**
             * Coordinates
             * @description A list per axis, each in the order of `training_predictions`.
             */
            coordinates: number[][];
            /** Ellipses */
            ellipses: components["schemas"]["Ellipse"][];
        };
        /**
         * Search
         * @description What `auto` tries. Every recipe is tried with every method.
         */
        "Search-Input": {
            /**
             * Breadth
             * @default usual
             * @enum {string}
             */
            breadth?: "narrow" | "usual" | "wide";
            /**
             * Vary
             * @description The kinds of step that recipes may hold. By default all that suit the table.
             */
            vary?: ("scatter" | "derivatives" | "baselines" | "ranges" | "transforms" | "scalings")[] | null;
            /**
             * Recipes
             * @description In place of those that `breadth` and `vary` give.
             */
            recipes?: components["schemas"]["SearchRecipe-Input"][] | null;
            /**
             * Methods
             * @description By default those that are quick. They also say whether the label is a class or a quantity.
             */
            methods?: string[] | null;
            /**
             * N Searches
             * @description Per repeat. With fewer than there are folds, several folds share a search, which sees the
             *     test rows of none. By default each fold has its own, unless that takes too long.
             */
            n_searches?: number | null;
            /**
             * N Cut
             * @description Filled in: how many recipes were left out because the table is large.
             * @default 0
             */
            n_cut?: number;
        };
        /**
         * Search
         * @description What `auto` tries. Every recipe is tried with every method.
         */
        "Search-Output": {
            /**
             * Breadth
             * @default usual
             * @enum {string}
             */
            breadth: "narrow" | "usual" | "wide";
            /**
             * Vary
             * @description The kinds of step that recipes may hold. By default all that suit the table.
             */
            vary: ("scatter" | "derivatives" | "baselines" | "ranges" | "transforms" | "scalings")[] | null;
            /**
             * Recipes
             * @description In place of those that `breadth` and `vary` give.
             */
            recipes: components["schemas"]["SearchRecipe-Output"][] | null;
            /**
             * Methods
             * @description By default those that are quick. They also say whether the label is a class or a quantity.
             */
            methods: string[] | null;
            /**
             * N Searches
             * @description Per repeat. With fewer than there are folds, several folds share a search, which sees the
             *     test rows of none. By default each fold has its own, unless that takes too long.
             */
            n_searches: number | null;
            /**
             * N Cut
             * @description Filled in: how many recipes were left out because the table is large.
             * @default 0
             */
            n_cut: number;
        };
        /**
         * SearchCandidate
         * @description One recipe with one method. Its first four fields are those of a request for it.
         */
        SearchCandidate: {
            /** Method */
            method: string;
            /** Preprocessing */
            preprocessing: (components["schemas"]["AxisRange-Output"] | components["schemas"]["CutOut-Output"] | components["schemas"]["Absorbance-Output"] | components["schemas"]["KubelkaMunk-Output"] | components["schemas"]["Despike-Output"] | components["schemas"]["Snv"] | components["schemas"]["Msc"] | components["schemas"]["Emsc-Output"] | components["schemas"]["SavitzkyGolay-Output"] | components["schemas"]["Baseline-Output"] | components["schemas"]["Detrend-Output"] | components["schemas"]["Normalize-Output"] | components["schemas"]["UnitLength"] | components["schemas"]["Log-Output"] | components["schemas"]["DropSparse-Output"] | components["schemas"]["Impute-Output"])[];
            /**
             * Scaling
             * @enum {string}
             */
            scaling: "autoscale" | "center" | "pareto" | "none";
            /**
             * Params
             * @description Its best on all rows.
             */
            params: {
                [key: string]: number | string | null;
            };
            /**
             * Recipe
             * @description The steps and the scaling in a few words.
             */
            recipe: string;
            /**
             * Score
             * @description Balanced accuracy or RMSE in the search on all rows. It ranks, and estimates nothing.
             */
            score: number | null;
            /**
             * N Wins
             * @description In how many training folds the search chose it.
             */
            n_wins: number;
        };
        /**
         * SearchOffer
         * @description What a search of this table and label could try.
         */
        SearchOffer: {
            /** Families */
            families: components["schemas"]["Choice"][];
            /** Methods */
            methods: string[];
            /**
             * Recipes
             * @description The names of those that it will try.
             * @default []
             */
            recipes: string[];
        };
        /** SearchRecipe */
        "SearchRecipe-Input": {
            /**
             * Preprocessing
             * @description These follow the request's own steps.
             * @default []
             */
            preprocessing?: (components["schemas"]["AxisRange-Input"] | components["schemas"]["CutOut-Input"] | components["schemas"]["Absorbance-Input"] | components["schemas"]["KubelkaMunk-Input"] | components["schemas"]["Despike-Input"] | components["schemas"]["Snv"] | components["schemas"]["Msc"] | components["schemas"]["Emsc-Input"] | components["schemas"]["SavitzkyGolay-Input"] | components["schemas"]["Baseline-Input"] | components["schemas"]["Detrend-Input"] | components["schemas"]["Normalize-Input"] | components["schemas"]["UnitLength"] | components["schemas"]["Log-Input"] | components["schemas"]["DropSparse-Input"] | components["schemas"]["Impute-Input"])[];
            /**
             * Scaling
             * @description By default the request's.
             */
            scaling?: ("autoscale" | "center" | "pareto" | "none") | null;
        };
        /** SearchRecipe */
        "SearchRecipe-Output": {
            /**
             * Preprocessing
             * @description These follow the request's own steps.
             * @default []
             */
            preprocessing: (components["schemas"]["AxisRange-Output"] | components["schemas"]["CutOut-Output"] | components["schemas"]["Absorbance-Output"] | components["schemas"]["KubelkaMunk-Output"] | components["schemas"]["Despike-Output"] | components["schemas"]["Snv"] | components["schemas"]["Msc"] | components["schemas"]["Emsc-Output"] | components["schemas"]["SavitzkyGolay-Output"] | components["schemas"]["Baseline-Output"] | components["schemas"]["Detrend-Output"] | components["schemas"]["Normalize-Output"] | components["schemas"]["UnitLength"] | components["schemas"]["Log-Output"] | components["schemas"]["DropSparse-Output"] | components["schemas"]["Impute-Output"])[];
            /**
             * Scaling
             * @description By default the request's.
             */
            scaling: ("autoscale" | "center" | "pareto" | "none") | null;
        };
        /** SearchResult */
        SearchResult: {
            /**
             * Metric
             * @enum {string}
             */
            metric: "balanced_accuracy" | "rmse";
            /**
             * Candidates
             * @description The final model, to which a near tie went if it is simpler; then the others, best first.
             */
            candidates: components["schemas"]["SearchCandidate"][];
            /**
             * Recipes
             * @description Simplest first.
             */
            recipes: string[];
            /** Methods */
            methods: string[];
            /**
             * N Settings
             * @description How many combinations of recipe, method and parameters were compared.
             */
            n_settings: number;
            /**
             * Honest Score
             * @description Of the whole search, over all cross-validated rows.
             */
            honest_score: number | null;
            /**
             * Winner Score
             * @description Of the winner alone on the same folds, as if it had been chosen beforehand.
             */
            winner_score: number | null;
            /**
             * Flattery
             * @description By how much `winner_score` is the better.
             */
            flattery: number | null;
            /**
             * Summary
             * @default
             */
            summary: string;
        };
        /** SelectedRows */
        SelectedRows: {
            /** Rows */
            rows: number[];
        };
        /** SelectedSamples */
        SelectedSamples: {
            /** Samples */
            samples: string[];
            /**
             * Rows
             * @description All their rows in the analysis.
             */
            rows: number[];
        };
        /** Selection */
        Selection: {
            /**
             * Selected
             * @description The features of the final model, best first.
             */
            selected: string[];
            /**
             * Frequencies
             * @description Every feature that some fold chose, most often first, then by its mean rank.
             */
            frequencies: components["schemas"]["FeatureFrequency"][];
            /**
             * Stability
             * @description Nogueira's index: 1 when all folds choose the same set, about 0 for random sets.
             */
            stability: number | null;
            /**
             * Unit
             * @default feature
             * @enum {string}
             */
            unit: "feature" | "sensor" | "interval";
            /** @description The same for the sensors or intervals that the features were kept in. */
            whole: components["schemas"]["Choices"] | null;
        };
        /** SelectionChange */
        SelectionChange: {
            /** Name */
            name: string;
        };
        /** SelectionSummary */
        SelectionSummary: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * N Rows
             * @description When it was saved.
             */
            n_rows: number;
        };
        /** SessionState */
        SessionState: {
            /**
             * Sign In Required
             * @description False on a loopback server with no account, unless it is asked through a proxy.
             */
            sign_in_required: boolean;
            /** Has Accounts */
            has_accounts: boolean;
            user: components["schemas"]["Account"] | null;
        };
        /**
         * Setting
         * @description One field of a method or a preprocessing step.
         */
        Setting: {
            /** Name */
            name: string;
            /** Label */
            label: string;
            /**
             * Help
             * @default
             */
            help: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "integer" | "number" | "choice" | "text";
            /**
             * Choices
             * @description The options of a choice, or the words that a numeric field also takes.
             * @default []
             */
            choices: string[];
            /** Minimum */
            minimum: number | null;
            /** Maximum */
            maximum: number | null;
            /**
             * Default
             * @description Null where the default depends on the table; `analyses/check` then gives it.
             */
            default: number | string | null;
            /**
             * Tunable
             * @description Takes a list, as a grid for nested cross-validation.
             * @default false
             */
            tunable: boolean;
        };
        /**
         * Sharing
         * @description Holds for every version under the name, later ones too.
         */
        Sharing: {
            /** Shared */
            shared?: boolean | null;
            /**
             * Shared With
             * @description Names of accounts. Replaces the list.
             */
            shared_with?: string[] | null;
        };
        /**
         * Shortcut
         * @description The model validated one way. The first of a leakage check takes no shortcut.
         */
        Shortcut: {
            /**
             * Name
             * @enum {string}
             */
            name: "honest" | "row_folds" | "group_folds" | "selection_on_all_rows";
            /** Label */
            label: string;
            /** Description */
            description: string;
            /** Pooled */
            pooled: components["schemas"]["ClassMetrics"] | components["schemas"]["QuantityMetrics"];
            /**
             * Per Sample
             * @description Null where the headline counts rows.
             */
            per_sample: (components["schemas"]["ClassMetrics"] | components["schemas"]["QuantityMetrics"]) | null;
        };
        /** ShownRead */
        ShownRead: {
            /**
             * Read
             * @description Its place in `reads`.
             */
            read: number;
            /**
             * Time
             * @description Null for an end point.
             */
            time: number | null;
            /**
             * Values
             * @description Row after row, as read. Null where there is no reading.
             */
            values: (number | null)[];
        };
        /**
         * SNV
         * @description Standard normal variate: centre and scale each spectrum, against scatter.
         */
        Snv: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "snv";
        };
        /**
         * Spans
         * @description A stroke through each point: its interval, or a stem.
         */
        Spans: {
            /**
             * Along
             * @enum {string}
             */
            along: "x" | "y";
            /** Low */
            low: number[];
            /** High */
            high: number[];
        };
        /** Specification */
        "Specification-Input": {
            /** Low */
            low?: number | null;
            /** High */
            high?: number | null;
            /**
             * Accepted
             * @description The classes that pass.
             * @default []
             */
            accepted?: string[];
            /**
             * Analytes
             * @description For a calibration curve, in place of `low` and `high`.
             * @default {}
             */
            analytes?: {
                [key: string]: components["schemas"]["Range-Input"];
            };
            /**
             * Unit
             * @description Written after answers. By default the one in brackets in the label's name.
             * @default
             */
            unit?: string;
        };
        /** Specification */
        "Specification-Output": {
            /** Low */
            low: number | null;
            /** High */
            high: number | null;
            /**
             * Accepted
             * @description The classes that pass.
             * @default []
             */
            accepted: string[];
            /**
             * Analytes
             * @description For a calibration curve, in place of `low` and `high`.
             * @default {}
             */
            analytes: {
                [key: string]: components["schemas"]["Range-Output"];
            };
            /**
             * Unit
             * @description Written after answers. By default the one in brackets in the label's name.
             * @default
             */
            unit: string;
        };
        /**
         * Spots
         * @description Discs, each of its own colour, on a rectangle of the style's that ends just past them.
         */
        Spots: {
            /**
             * Name
             * @description Marks of one name share an entry of the legend, and are hidden together.
             */
            name: string | null;
            /**
             * Class Name
             * @description The class whose colour it has, if `name` does not say.
             */
            class_name: string | null;
            style: components["schemas"]["Style"];
            /** X */
            x: number[];
            /** Y */
            y: number[];
            /** Z */
            z: number[] | null;
            /**
             * Hover
             * @description For each position. Null shows its coordinates, and an empty list nothing. A line may have
             *     one for all, which is shown with the coordinates.
             */
            hover: string[] | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "spots";
            /** Colors */
            colors: string[];
            /**
             * Diameter
             * @description In units of the axes, which must be `square`.
             * @default 0.85
             */
            diameter: number;
        };
        /**
         * Standard
         * @description The rows of one sample at one concentration. They count once, by their mean.
         */
        Standard: {
            /** Sample */
            sample: string;
            /** Rows */
            rows: number[];
            /** Concentration */
            concentration: number;
            /**
             * Signals
             * @description Of each row.
             */
            signals: number[];
            /** Signal */
            signal: number;
            /**
             * Is Fitted
             * @description A line is fitted without its blanks.
             */
            is_fitted: boolean;
            /** Residual */
            residual: number;
        };
        /** Standing */
        Standing: {
            /**
             * Rank
             * @description From 1. Equal scores share a rank.
             */
            rank: number;
            /** Score */
            score: number;
            interval: components["schemas"]["Interval"] | null;
            /**
             * P Value
             * @description Of its difference from the leader, allowing for all pairs. Null for the leader.
             */
            p_value: number | null;
            /**
             * Is Behind
             * @description The leader is better by more than the choice of samples explains.
             */
            is_behind: boolean;
        };
        /** Statistics */
        Statistics: {
            /**
             * Design
             * @enum {string}
             */
            design: "two_classes" | "several_classes" | "quantity";
            /**
             * Is Paired
             * @description Every sample holds several labels, and is compared with itself.
             */
            is_paired: boolean;
            /** Test */
            test: string;
            /** Statistic Name */
            statistic_name: string;
            /** Effect Name */
            effect_name: string;
            /**
             * Classes
             * @description Those that are tested. Of two, the first is the reference.
             */
            classes: string[];
            /** N Samples */
            n_samples: number;
            /** N Tested */
            n_tested: number;
            /** False Discovery Rate */
            false_discovery_rate: number;
            /**
             * N Discoveries
             * @description The features whose q is at most `false_discovery_rate`.
             */
            n_discoveries: number;
            /**
             * Features
             * @description In the table's order.
             */
            features: components["schemas"]["FeatureTest"][];
        };
        /**
         * StatisticsResult
         * @description Of a test of each feature against the label.
         */
        StatisticsResult: {
            /**
             * Format Version
             * @default 2
             */
            format_version: number;
            request: components["schemas"]["AnalysisRequest-Output"];
            /**
             * Headline
             * @description The main figure in a few words, for lists.
             */
            headline: string;
            /**
             * Summary
             * @description The answer, in a few sentences.
             */
            summary: string;
            /** N Rows */
            n_rows: number;
            /** N Samples */
            n_samples: number;
            /** N Features */
            n_features: number;
            /** Classes */
            classes: string[] | null;
            /**
             * Training Predictions
             * @description One per row that the final model was fitted on. `predicted` is null if it predicts none.
             */
            training_predictions: components["schemas"]["Prediction"][];
            /**
             * Has Model
             * @description If not, there are no diagnostics or predictions, and `model` only names what was used.
             * @default true
             */
            has_model: boolean;
            model: components["schemas"]["FinalModel"];
            score_plot: components["schemas"]["ScorePlot"] | null;
            /** @description Where the request asks for quality control. */
            quality: components["schemas"]["QualityReport"] | null;
            /** @description Of a regression that was validated. */
            recovery: components["schemas"]["Recovery"] | null;
            /** @description Of `auto`. `cv` then scores the whole search, and `model` is its winner on all rows. */
            search: components["schemas"]["SearchResult"] | null;
            /** Notices */
            notices: components["schemas"]["Notice"][];
            provenance: components["schemas"]["Provenance"];
            /**
             * Task
             * @default exploration
             * @constant
             */
            task: "exploration";
            /** Score Kind */
            score_kind: null;
            /** Training */
            training: null;
            /** Cv */
            cv: null;
            /** Holdout */
            holdout: null;
            /** Permutation */
            permutation: null;
            /** Leakage */
            leakage: null;
            /** Feature Selection */
            feature_selection: null;
            /** Feature Curve */
            feature_curve: null;
            /** Fewest Features */
            fewest_features: null;
            /** Explained Variance */
            explained_variance: number[] | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "statistics";
            statistics: components["schemas"]["Statistics"];
        };
        /** Style */
        Style: {
            /** Color */
            color: string;
            /**
             * Marker
             * @default circle
             * @enum {string}
             */
            marker: "circle" | "square" | "diamond" | "triangle-up" | "triangle-down" | "cross" | "x" | "star" | "pentagon" | "hourglass" | "bowtie" | "hexagram" | "circle-open";
            /**
             * Dash
             * @default solid
             * @enum {string}
             */
            dash: "solid" | "dash" | "dot" | "dashdot" | "longdash";
        };
        /** SuggestedStandard */
        SuggestedStandard: {
            /** Sample */
            sample: string;
            /** Reference */
            reference: string | number | null;
        };
        /** TableListing */
        TableListing: {
            /**
             * Name
             * @description The table is at `tables/{name}.csv`.
             */
            name: string;
            /** Title */
            title: string;
            /** Note */
            note: string;
            /** N Rows */
            n_rows: number;
        };
        /**
         * TableWindow
         * @description A rectangle of cells. Features are numbers (null if missing); other cells are text.
         */
        TableWindow: {
            /** Row Offset */
            row_offset: number;
            /** Column Offset */
            column_offset: number;
            /**
             * N Rows
             * @description Of the whole table.
             */
            n_rows: number;
            /**
             * N Columns
             * @description Of the whole table.
             */
            n_columns: number;
            /** Columns */
            columns: string[];
            /**
             * Samples
             * @description The sample of each row of the window.
             */
            samples: string[];
            /** Rows */
            rows: (number | string | null)[][];
        };
        /** Tick */
        Tick: {
            /** At */
            at: number;
            /** Text */
            text: string;
        };
        /** TokenRequest */
        TokenRequest: {
            /**
             * Name
             * @description What the token is for.
             */
            name: string;
        };
        /** TokenSummary */
        TokenSummary: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
        /** TransferPreview */
        TransferPreview: {
            transfer: components["schemas"]["TransferReport"];
            figure: components["schemas"]["Figure"];
            /**
             * Notes
             * @description What the reader assumed about the files.
             */
            notes: components["schemas"]["Note"][];
        };
        /** TransferReport */
        TransferReport: {
            summary: components["schemas"]["TransferSummary"];
            /** Label Column */
            label_column: string | null;
            /** Standards */
            standards: components["schemas"]["CorrectedStandard"][];
            /** Tried */
            tried: components["schemas"]["Tried"][];
            /**
             * Suspects
             * @description They disagree grossly with the others.
             */
            suspects: string[];
            /** Notices */
            notices: components["schemas"]["Notice"][];
        };
        /**
         * TransferSummary
         * @description For a model's card, so it names no sample.
         */
        TransferSummary: {
            /**
             * Method
             * @enum {string}
             */
            method: "none" | "filter" | "offset" | "slope_bias" | "pds";
            /** Window */
            window: number | null;
            /** Penalty */
            penalty: number | null;
            /**
             * Source
             * @description The model that was transferred.
             */
            source: string;
            /** N Standards */
            n_standards: number;
            /**
             * Is Paired
             * @description The standards were measured on both instruments.
             */
            is_paired: boolean;
            /**
             * Measure
             * @description What `before` and `after` are: an RMSE, a share of the standards, or for PCA the distance
             *     between a standard's two measurements in standard deviations of the training scores.
             * @enum {string}
             */
            measure: "rmse" | "misassigned" | "distance";
            /**
             * Against
             * @description Reference values, or else the model's answers on the original instrument.
             * @enum {string}
             */
            against: "reference" | "original";
            /** Before */
            before: number;
            /**
             * After
             * @description Each standard under a correction that was chosen and fitted without it.
             */
            after: number;
            /**
             * Expected Error
             * @description For a quantity: the RMSE to expect of new samples on the new instrument.
             */
            expected_error: number | null;
            /** Sentence */
            sentence: string;
        };
        /** TransferredModel */
        TransferredModel: {
            transfer: components["schemas"]["TransferReport"];
            figure: components["schemas"]["Figure"];
            /**
             * Notes
             * @description What the reader assumed about the files.
             */
            notes: components["schemas"]["Note"][];
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Version */
            version: number;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Owner */
            owner: string | null;
            /**
             * Can Edit
             * @description You own it. Others can only predict.
             */
            can_edit: boolean;
            /**
             * Shared
             * @description Everyone with an account may predict.
             */
            shared: boolean;
            card: components["schemas"]["ModelCard"];
            limits: components["schemas"]["Specification-Output"];
            /**
             * Drift
             * @description Warnings that this version has drifted from its reference values.
             */
            drift: string[];
            /**
             * Versions
             * @description All under its name, newest first.
             */
            versions: components["schemas"]["ModelVersion"][];
            /**
             * Shared With
             * @description The accounts that may predict. Only the owner is told.
             */
            shared_with: string[];
            /**
             * Analysis Id
             * @description While the analysis exists. Only the owner is told.
             */
            analysis_id: string | null;
            /**
             * Size
             * @description Of its file, in bytes.
             */
            size: number;
            /** Holds Training Rows */
            holds_training_rows: boolean;
            /**
             * Training Rows
             * @description Why its file holds them, in a sentence.
             */
            training_rows: string | null;
        };
        /**
         * Tree
         * @description Every four positions are the corners of one bracket.
         */
        Tree: {
            /**
             * Name
             * @description Marks of one name share an entry of the legend, and are hidden together.
             */
            name: string | null;
            /**
             * Class Name
             * @description The class whose colour it has, if `name` does not say.
             */
            class_name: string | null;
            style: components["schemas"]["Style"];
            /** X */
            x: number[];
            /** Y */
            y: number[];
            /** Z */
            z: number[] | null;
            /**
             * Hover
             * @description For each position. Null shows its coordinates, and an empty list nothing. A line may have
             *     one for all, which is shown with the coordinates.
             */
            hover: string[] | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "tree";
        };
        /** Tried */
        Tried: {
            /** Label */
            label: string;
            /**
             * Error
             * @description Leaving one standard out, at the method's best setting. For a quantity the RMSE from the
             *     original instrument's answers, or else from the references; for others a distance.
             */
            error: number;
            /** Chosen */
            chosen: boolean;
        };
        /** TuningPoint */
        TuningPoint: {
            /** Params */
            params: {
                [key: string]: number | string | null;
            };
            /**
             * Score
             * @description Balanced accuracy or RMSE in the final model's inner loop. Not a performance estimate.
             */
            score: number | null;
        };
        /** TypedReferences */
        TypedReferences: {
            /**
             * References
             * @description By the id of a line of the log. Null removes one.
             * @default {}
             */
            references?: {
                [key: string]: number | string | null;
            };
        };
        /** TypedSignals */
        TypedSignals: {
            /**
             * Signals
             * @description Each is one measurement of a sample, as the curve's y axis has it.
             */
            signals: number[];
            /**
             * Analyte
             * @description By default they are read on every curve.
             */
            analyte?: string | null;
        };
        /**
         * Vector normalisation
         * @description Divide each spectrum by the root of its sum of squares.
         */
        UnitLength: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            step: "vector_norm";
        };
        /**
         * Unlabelled
         * @description Selected rows with an empty label, on the axes of a model that could not learn from them.
         */
        Unlabelled: {
            /**
             * Rows
             * @description The table rows of each point: several for an average of replicates.
             * @default []
             */
            rows: number[][];
            /**
             * Samples
             * @default []
             */
            samples: string[];
            /**
             * Coordinates
             * @description A list per axis.
             * @default []
             */
            coordinates: number[][];
            /**
             * Refusal
             * @description Why they cannot be placed, such as a value that a step of the recipe does not take.
             */
            refusal: string | null;
        };
        /**
         * UnsupervisedResult
         * @description Of a method that does not use the label.
         */
        UnsupervisedResult: {
            /**
             * Format Version
             * @default 2
             */
            format_version: number;
            request: components["schemas"]["AnalysisRequest-Output"];
            /** Headline */
            headline: string;
            /** Summary */
            summary: string;
            /** N Rows */
            n_rows: number;
            /** N Samples */
            n_samples: number;
            /** N Features */
            n_features: number;
            /** Classes */
            classes: string[] | null;
            /**
             * Training Predictions
             * @description One per row that the final model was fitted on. `predicted` is null if it predicts none.
             */
            training_predictions: components["schemas"]["Prediction"][];
            /**
             * Has Model
             * @description If not, there are no diagnostics or predictions, and `model` only names what was used.
             * @default true
             */
            has_model: boolean;
            model: components["schemas"]["FinalModel"];
            score_plot: components["schemas"]["ScorePlot"] | null;
            /** @description Where the request asks for quality control. */
            quality: components["schemas"]["QualityReport"] | null;
            /** @description Of a regression that was validated. */
            recovery: components["schemas"]["Recovery"] | null;
            /** @description Of `auto`. `cv` then scores the whole search, and `model` is its winner on all rows. */
            search: components["schemas"]["SearchResult"] | null;
            /** Notices */
            notices: components["schemas"]["Notice"][];
            provenance: components["schemas"]["Provenance"];
            /**
             * Task
             * @default exploration
             * @constant
             */
            task: "exploration";
            /** Score Kind */
            score_kind: null;
            /** Training */
            training: null;
            /** Cv */
            cv: null;
            /** Holdout */
            holdout: null;
            /** Permutation */
            permutation: null;
            /** Leakage */
            leakage: null;
            /** Feature Selection */
            feature_selection: null;
            /** Feature Curve */
            feature_curve: null;
            /** Fewest Features */
            fewest_features: null;
            /**
             * Explained Variance
             * @description The share of each component.
             */
            explained_variance: number[] | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "unsupervised";
            clustering: components["schemas"]["Clustering"] | null;
        };
        /** UploadState */
        UploadState: {
            /**
             * Id
             * @description To send as the form field `upload`, in place of `file`.
             */
            id: string;
            /**
             * Name
             * @description Of the folder or the zip, or else of the first file.
             */
            name: string;
            /**
             * N Files
             * @description With zips unpacked, and without hidden files, readme files and licences.
             */
            n_files: number;
            /**
             * N Read
             * @description How many of them a call has parsed so far.
             */
            n_read: number;
        };
        /**
         * ValidatedResult
         * @description Of a method that predicts the label.
         */
        ValidatedResult: {
            /**
             * Format Version
             * @default 2
             */
            format_version: number;
            request: components["schemas"]["AnalysisRequest-Output"];
            /**
             * Headline
             * @description The main figure in a few words, for lists.
             */
            headline: string;
            /**
             * Summary
             * @description The answer, in a few sentences.
             */
            summary: string;
            /** N Rows */
            n_rows: number;
            /** N Samples */
            n_samples: number;
            /** N Features */
            n_features: number;
            /** Classes */
            classes: string[] | null;
            /**
             * Training Predictions
             * @description One per row that the final model was fitted on. `predicted` is null if it predicts none.
             */
            training_predictions: components["schemas"]["Prediction"][];
            /**
             * Has Model
             * @description If not, there are no diagnostics or predictions, and `model` only names what was used.
             * @default true
             */
            has_model: boolean;
            model: components["schemas"]["FinalModel"];
            score_plot: components["schemas"]["ScorePlot"] | null;
            /** @description Where the request asks for quality control. */
            quality: components["schemas"]["QualityReport"] | null;
            /** @description Of a regression that was validated. */
            recovery: components["schemas"]["Recovery"] | null;
            /** @description Of `auto`. `cv` then scores the whole search, and `model` is its winner on all rows. */
            search: components["schemas"]["SearchResult"] | null;
            /** Notices */
            notices: components["schemas"]["Notice"][];
            provenance: components["schemas"]["Provenance"];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "validated";
            /**
             * Task
             * @enum {string}
             */
            task: "classification" | "regression";
            /** Score Kind */
            score_kind: ("probability" | "score" | "votes" | "closeness") | null;
            /** Training */
            training: components["schemas"]["ClassMetrics"] | components["schemas"]["QuantityMetrics"];
            cv: components["schemas"]["CrossValidation"] | null;
            holdout: components["schemas"]["Evaluation"] | null;
            permutation: components["schemas"]["PermutationTest"] | null;
            /** Leakage */
            leakage: components["schemas"]["Shortcut"][] | null;
            feature_selection: components["schemas"]["Selection"] | null;
            /** Feature Curve */
            feature_curve: components["schemas"]["CurvePoint"][] | null;
            fewest_features: components["schemas"]["FewestFeatures"] | null;
            /** Explained Variance */
            explained_variance: null;
        };
        /** Validation */
        Validation: {
            /**
             * Title
             * @description How the samples were kept unseen.
             */
            title: string;
            /**
             * Unit
             * @description What the figures count: sample or row.
             */
            unit: string;
            /** Metrics */
            metrics: components["schemas"]["ClassMetrics"] | components["schemas"]["QuantityMetrics"];
            /** @description Around accuracy or RMSE. */
            interval: components["schemas"]["Interval"] | null;
        };
        /** ValueCount */
        ValueCount: {
            /** Value */
            value: string;
            /** N Rows */
            n_rows: number;
        };
        /** ViewFigure */
        ViewFigure: {
            /** N Rows */
            n_rows: number;
            /** N Features */
            n_features: number;
            /**
             * Preprocessing
             * @description The steps that ran, with any filling of missing values that they needed. Empty if raw.
             */
            preprocessing: (components["schemas"]["AxisRange-Output"] | components["schemas"]["CutOut-Output"] | components["schemas"]["Absorbance-Output"] | components["schemas"]["KubelkaMunk-Output"] | components["schemas"]["Despike-Output"] | components["schemas"]["Snv"] | components["schemas"]["Msc"] | components["schemas"]["Emsc-Output"] | components["schemas"]["SavitzkyGolay-Output"] | components["schemas"]["Baseline-Output"] | components["schemas"]["Detrend-Output"] | components["schemas"]["Normalize-Output"] | components["schemas"]["UnitLength"] | components["schemas"]["Log-Output"] | components["schemas"]["DropSparse-Output"] | components["schemas"]["Impute-Output"])[];
            /**
             * Label Scale
             * @description The number behind each label, where the column is a quantity and not a set of classes.
             */
            label_scale: {
                [key: string]: number;
            } | null;
            /** @description Where the column is a set of classes. */
            palette: components["schemas"]["Palette"] | null;
            spectral_axis: components["schemas"]["FigureAxis"] | null;
            figure: components["schemas"]["Figure"];
        };
        /** ViewRequest */
        ViewRequest: {
            /**
             * Rows
             * @description 0-based rows of the table; all by default.
             */
            rows?: number[] | null;
            /**
             * Label Column
             * @description The column to colour by.
             */
            label_column?: string | null;
        };
        /** Vote */
        Vote: {
            /**
             * Label
             * @description Null: no class accepted them (SIMCA).
             */
            label: string | null;
            /** N */
            n: number;
        };
        /** WorkedWell */
        WorkedWell: {
            /** Plate */
            plate: string;
            /** Wells */
            wells: string[];
            /** Feature */
            feature: string;
            /**
             * Text
             * @description The formula with this well's numbers.
             */
            text: string;
            /** Value */
            value: number;
        };
        /** WorkerStatus */
        WorkerStatus: {
            /**
             * N Workers
             * @description With none, analyses are accepted and wait.
             */
            n_workers: number;
            /** N Cores */
            n_cores: number;
            /**
             * N Queued
             * @description Analyses and other work, of all users, that has not started.
             */
            n_queued: number;
            /** N Running */
            n_running: number;
            /**
             * Broker Answers
             * @description While Redis does not, analyses are accepted and wait. Always true without Redis.
             */
            broker_answers: boolean;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    get_ticked_rows: {
        parameters: {
            query?: {
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FoundRows"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    tick_rows: {
        parameters: {
            query?: {
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Rows"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_selections: {
        parameters: {
            query?: {
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_SelectionSummary_"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    save_selection: {
        parameters: {
            query?: {
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NamedRows"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SavedSelection"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_selection: {
        parameters: {
            query?: {
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
            };
            header?: never;
            path: {
                selection_id: string;
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SavedSelection"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    delete_selection: {
        parameters: {
            query?: {
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
            };
            header?: never;
            path: {
                selection_id: string;
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    rename_selection: {
        parameters: {
            query?: {
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
            };
            header?: never;
            path: {
                selection_id: string;
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SelectionChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_experiments: {
        parameters: {
            query?: {
                /** @description Part of a name. */
                q?: string;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ExperimentSummary_"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    create_experiment: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "multipart/form-data": components["schemas"]["Body_create_experiment"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ExperimentDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    preview_experiment: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "multipart/form-data": components["schemas"]["Body_preview_experiment"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportPreview"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    send_files: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["Body_send_files"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UploadState"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_upload: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                upload_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UploadState"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    discard_upload: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                upload_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_experiment: {
        parameters: {
            query?: {
                /** @description `compact_columns` in place of `columns`. */
                compact?: boolean;
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ExperimentDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    delete_experiment: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    change_experiment: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ExperimentChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ExperimentDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    preview_options: {
        parameters: {
            query?: {
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ImportOptions-Input"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportPreview"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_table_window: {
        parameters: {
            query?: {
                row_offset?: number;
                row_limit?: number;
                column_offset?: number;
                column_limit?: number;
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TableWindow"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    download_table: {
        parameters: {
            query?: {
                /** @description Add a row of roles, which an upload obeys. */
                roles?: boolean;
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    download_file: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                file_id: string;
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": unknown;
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    remove_file: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                file_id: string;
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ExperimentDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    join_file: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["Body_join_file"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ExperimentDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    preview_join: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["Body_preview_join"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportPreview"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    append_files: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "multipart/form-data": components["schemas"]["Body_append_files"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ExperimentDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    preview_append: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "multipart/form-data": components["schemas"]["Body_preview_append"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportPreview"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_formats: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FileFormat"][];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_examples: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Example"][];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    create_example: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example sensor-array */
                key: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ExperimentDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_plates: {
        parameters: {
            query?: {
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlatesView"] | null;
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    read_plate_map: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["Body_read_plate_map"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlateMap"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    download_plate_map: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PlateMap"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_plate_maps: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_SavedMap_"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    save_plate_map: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NamedMap"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SavedMap"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    delete_plate_map: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                map_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    explore_curves: {
        parameters: {
            query?: {
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProcessedViewRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Curves"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    explore_curves_figure: {
        parameters: {
            query?: {
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProcessedViewRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CurveFigures"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    explore_heat_map: {
        parameters: {
            query?: {
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["HeatMapRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HeatMap"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    explore_heat_map_figure: {
        parameters: {
            query?: {
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["HeatMapRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ViewFigure"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    explore_fingerprint: {
        parameters: {
            query?: {
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["FingerprintRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ViewFigure"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    explore_replicates: {
        parameters: {
            query?: {
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProcessedViewRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Agreement"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    explore_agreement_figure: {
        parameters: {
            query?: {
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProcessedViewRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlottedAgreement"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    explore_missing_values: {
        parameters: {
            query?: {
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ViewRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlottedMissingValues"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_palette: {
        parameters: {
            query: {
                /** @example juice */
                label_column: string;
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Palette"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_catalog: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Catalog"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    check_analysis: {
        parameters: {
            query?: {
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
                /** @description A saved selection's name, in place of `rows`. */
                selection?: string | null;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DraftRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RequestCheck"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_analyses: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ListedAnalysis_"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    submit_analysis: {
        parameters: {
            query?: {
                name?: string | null;
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
                /** @description A saved selection's name, in place of `rows`. */
                selection?: string | null;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AnalysisRequest-Input"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnalysisSummary"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_analysis: {
        parameters: {
            query?: {
                /** @description Hold the answer until the work has ended, for at most this many seconds. */
                wait?: number;
                /** @description If a list with an entry per row has over 2,000 entries, cut all such lists to their first 100. */
                abridge?: boolean;
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnalysisDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    delete_analysis: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    rename_analysis: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AnalysisChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnalysisSummary"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_exclusions: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NamedExclusion"][];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    cancel_analysis: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnalysisSummary"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_diagnostics: {
        parameters: {
            query?: {
                /** @description If a list with an entry per row has over 2,000 entries, cut all such lists to their first 100. */
                abridge?: boolean;
                /** @description Hold the answer until the work has ended, for at most this many seconds. */
                wait?: number;
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DiagnosticsDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_out_of_fold: {
        parameters: {
            query?: {
                /** @description If a list with an entry per row has over 2,000 entries, cut all such lists to their first 100. */
                abridge?: boolean;
                /** @description Hold the answer until the work has ended, for at most this many seconds. */
                wait?: number;
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OutOfFoldDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_contributions: {
        parameters: {
            query?: {
                /** @description Hold the answer until the work has ended, for at most this many seconds. */
                wait?: number;
            };
            header?: never;
            path: {
                /** @example 0 */
                row: number;
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ContributionsDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_predictions: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_PredictionSummary_"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    submit_prediction: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "multipart/form-data": components["schemas"]["Body_submit_prediction"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PredictionSummary"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    preview_prediction: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "multipart/form-data": components["schemas"]["Body_preview_prediction"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportPreview"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_prediction: {
        parameters: {
            query?: {
                /** @description Hold the answer until the work has ended, for at most this many seconds. */
                wait?: number;
                /** @description If a list with an entry per row has over 2,000 entries, cut all such lists to their first 100. */
                abridge?: boolean;
            };
            header?: never;
            path: {
                prediction_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PredictionDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    delete_prediction: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                prediction_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    download_prediction: {
        parameters: {
            query?: {
                level?: "samples" | "rows";
            };
            header?: never;
            path: {
                prediction_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_predicted_plates: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                prediction_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlatesView"] | null;
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    read_back_signals: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TypedSignals"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReadBack"][];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    read_back_files: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "multipart/form-data": components["schemas"]["Body_read_back_files"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReadBack"][];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_models: {
        parameters: {
            query?: {
                /** @description Only the newest version of each. */
                latest?: boolean;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ModelSummary_"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    import_model: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["Body_import_model"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_model: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    delete_model: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    share_model: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Sharing"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    download_model: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": unknown;
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    release_model: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Release"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_model_predictions: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_PredictionSummary_"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    submit_model_prediction: {
        parameters: {
            query?: {
                /** @description Hold the answer until the work has ended, for at most this many seconds. */
                wait?: number;
            };
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "multipart/form-data": components["schemas"]["Body_submit_model_prediction"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PredictionDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    preview_model_prediction: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "multipart/form-data": components["schemas"]["Body_preview_model_prediction"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportPreview"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    suggest_standards: {
        parameters: {
            query?: {
                count?: number;
            };
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SuggestedStandard"][];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    download_standards: {
        parameters: {
            query?: {
                count?: number;
            };
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    preview_transfer: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "multipart/form-data": components["schemas"]["Body_preview_transfer"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TransferPreview"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    transfer_model: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "multipart/form-data": components["schemas"]["Body_transfer_model"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TransferredModel"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_routine_report: {
        parameters: {
            query: {
                /** @description One for each model. */
                prediction_id: string[];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Report"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    download_routine_report: {
        parameters: {
            query: {
                /** @description Ids of models that refused the files. */
                unanswered?: string[];
                /** @description One for each model. */
                prediction_id: string[];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    set_limits: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Specification-Input"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_log: {
        parameters: {
            query?: {
                /** @description In sample, file or account. */
                search?: string;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_LogLine_"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    download_log: {
        parameters: {
            query?: {
                /** @description In sample, file or account. */
                search?: string;
            };
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_control_charts: {
        parameters: {
            query?: {
                /** @description How many samples. */
                last?: number;
                /** @description In sample, file or account. */
                search?: string;
            };
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Figure"][];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_performance: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Performance"][];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    match_references: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["Body_match_references"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MatchedReferences"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    set_references: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TypedReferences"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    add_training_samples: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GrownTable"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    check_comparison: {
        parameters: {
            query?: {
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
                /** @description A saved selection's name, in place of `rows`. */
                selection?: string | null;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ComparisonRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ComparisonCheck"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_comparisons: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ComparisonSummary_"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    start_comparison: {
        parameters: {
            query?: {
                name?: string | null;
                /** @description A revision of the table; by default the current one. */
                revision_id?: string | null;
                /** @description A saved selection's name, in place of `rows`. */
                selection?: string | null;
            };
            header?: never;
            path: {
                experiment_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ComparisonRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ComparisonDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_comparison: {
        parameters: {
            query?: {
                /** @description Hold the answer until the work has ended, for at most this many seconds. */
                wait?: number;
            };
            header?: never;
            path: {
                comparison_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ComparisonDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    delete_comparison: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                comparison_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    rename_comparison: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                comparison_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ComparisonChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ComparisonSummary"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_place: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Notice"] | null;
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    cancel_comparison: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                comparison_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ComparisonDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    download_report: {
        parameters: {
            query?: {
                /** @description Make a browser save it, not show it. */
                download?: boolean;
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/html": unknown;
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    download_workbook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": unknown;
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_result_tables: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TableListing"][];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    download_result_table: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example performance */
                name: string;
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_figure: {
        parameters: {
            query?: {
                /** @description Whose predictions are scored. */
                source?: ("cross_validation" | "holdout" | "training" | "external") | null;
                unit?: ("sample" | "row") | null;
                /** @description Place each row by the fold that held it out. */
                out_of_fold?: boolean;
                dimensions?: number | null;
                /** @description An axis of the score plot, such as PC1; likewise `y` and `z`. */
                x?: string | null;
                y?: string | null;
                z?: string | null;
                /** @description Any column of the table. By default the label. */
                color_by?: string | null;
                /** @description Place the rows that have no label on a supervised model's axes. */
                unlabelled?: boolean | null;
                biplot?: boolean | null;
                ellipses?: boolean | null;
                /** @description What to write on the score plot. */
                names?: ("none" | "classes" | "samples") | null;
                /** @description Those whose loadings are drawn. */
                axes?: string[];
                weight?: ("vip" | "importance" | "coefficient") | null;
                /** @description The class whose coefficients or acceptance are drawn. */
                label?: string | null;
                /** @description The one whose calibration curve is drawn. */
                analyte?: string | null;
                logarithmic?: boolean | null;
                statistic?: ("t2" | "q") | null;
                stage?: ("raw" | "preprocessed") | null;
                /** @description The one whose samples are drawn. */
                feature?: string | null;
                /** @description The volcano plot's x axis. */
                measure?: ("fold_change" | "effect_size") | null;
                /** @description Of the fingerprint. */
                view?: ("spots" | "bars" | "radar") | null;
                /** @description Those whose fingerprints are drawn. */
                classes?: string[];
                spread?: ("sd" | "se" | "interval") | null;
                standardised?: boolean | null;
                /** @description What the difference map subtracts: `zero`, `mean`, or `class:` and the name of one. */
                against?: string | null;
                /** @description The table row whose contributions are drawn. */
                row?: number;
                /** @description The id of the new samples to draw. */
                prediction?: string | null;
                /** @description Hold the answer until the work has ended, for at most this many seconds. */
                wait?: number;
            };
            header?: never;
            path: {
                analysis_id: string;
                /** @example scores */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FigureDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    download_script: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/x-python": unknown;
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    download_analysed_table: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    print_figure: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["FigureToPrint"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "image/svg+xml": unknown;
                    "application/pdf": unknown;
                    "image/png": unknown;
                    "image/tiff": unknown;
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    download_figures: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Look"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/zip": unknown;
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_rows: {
        parameters: {
            query?: {
                /** @description Of `predictions` and `samples`. `external` needs `prediction`. */
                source?: "cross_validation" | "holdout" | "training" | "external";
                unit?: "row" | "sample";
                /** @description Of `scores`. */
                out_of_fold?: boolean;
                only?: ("wrong" | "outliers") | null;
                true?: string | null;
                /** @description With `true`, a cell of the confusion matrix. Empty for what no class accepted. */
                predicted?: string | null;
                /** @description Only the lines that hold this row of the table. */
                row?: number | null;
                /**
                 * @description A field of a line, such as `sample`, `scores.0` or `coordinates.1`. By default the worst
                 *     come first.
                 */
                order?: string | null;
                descending?: boolean;
                offset?: number;
                limit?: number;
                /** @description The id of the new samples. */
                prediction?: string | null;
                /** @description Hold the answer until the work has ended, for at most this many seconds. */
                wait?: number;
            };
            header?: never;
            path: {
                analysis_id: string;
                /** @example predictions */
                name: "predictions" | "samples" | "scores" | "distances";
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LinesDetail"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    find_samples: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SelectedRows"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SelectedSamples"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_session: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SessionState"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    sign_in: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Credentials"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SessionState"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    sign_out: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    change_password: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PasswordChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_tokens: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_TokenSummary_"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    create_token: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TokenRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NewToken"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    revoke_token: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                token_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    keep_visible: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Ids"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Ids"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_workers: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkerStatus"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description The request was refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
            /** @description The server cannot answer now */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
}
